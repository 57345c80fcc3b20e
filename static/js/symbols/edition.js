/** A trained vocabulary's pictures are people's ink, so they must leave the page when their version goes. */

/** @import { Desk } from "./desk.js" */

/** Loads the page again, between two strokes, once the vocabulary has changed. @param {Desk} desk */
export function followEdition(desk) {
  const { sketch, config } = desk;
  let online = false;
  let outdated = false;
  const renew = () => outdated && !desk.pen.wet && sketch.outbox.durable && location.reload();
  sketch.addEventListener("edition", () => {
    outdated = true;
    renew();
  });
  sketch.addEventListener("change", () => {
    const was = online;
    online = sketch.connection === "online";
    if (online && !was) sketch.ask({ type: "edition", key: config.edition });
    // A recogniser that was deleted with its study, or made private, has no next edition.
    outdated ||= sketch.loaded && sketch.connection === "forbidden";
    renew();
  });
}
