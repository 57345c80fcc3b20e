/** The panel that shows what there is to draw. Tapping a picture draws it. */

import { button, byId, el, part } from "../lib/dom.js";
import { inkPicture } from "./pictures.js";
import { drawPicture } from "./placing.js";

/** @import { Class, Desk, Group } from "./desk.js" */

const PAGE = 200;
const SEARCH_FROM = 12;

/** What to do when a tile first scrolls into view. @type {WeakMap<Element, () => void>} */
const whenSeen = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    whenSeen.get(target)?.();
  }
});

/** @param {Desk} desk @param {Class} each */
function tile(desk, { name, picture, label }) {
  const draw = async () => {
    const strokes = picture ?? (await desk.guides.load(label ?? ""))?.picture;
    if (strokes) drawPicture(desk, strokes);
  };
  const shown = inkPicture(picture ?? []);
  const element = button({ class: "tile", title: "Draw this for me" }, draw, shown, name);
  if (!picture && label) {
    whenSeen.set(element, async () => {
      const guide = await desk.guides.load(label);
      if (guide?.picture) shown.replaceWith(inkPicture(guide.picture));
      else if (guide) element.replaceWith(el("div", { class: "tile" }, el("b", {}, name), guide.parts));
    });
    watcher.observe(element);
  }
  return el("li", {}, element);
}

/** Anti-armor and antiarmor are one word. @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("-", "");

/** Matches a SIDC, or its start, whatever its side, status and echelon. @param {string} word */
function codePattern(word) {
  const parts = /^([sg])[a-z*]([a-z])[ap*]([a-z-]{1,6})[a-z*-]{0,5}$/.exec(word);
  return parts && new RegExp(`^${parts[1]}.${parts[2]}.${parts[3]}`, "i");
}

/** The classes that have every word, in their name, their codes or their heading. @param {Group[]} groups @param {string} query */
function matching(groups, query) {
  const words = query.toLowerCase().split(/[\s,]+/);
  return groups.map((group) => ({
    ...group,
    classes: group.classes.filter(({ name, keywords }) => {
      const text = plain(`${name} ${keywords} ${group.title}`);
      return words.every((word) => text.includes(plain(word)) || codePattern(word)?.test(keywords ?? ""));
    }),
  }));
}

/** @param {Desk} desk @param {number} [most] how many classes of a group to list */
export function showGallery(desk, most = PAGE) {
  const search = byId("search", HTMLInputElement);
  const total = desk.config.groups.flatMap(({ classes }) => classes).length;
  const found = matching(desk.config.groups, search.value).filter(({ classes }) => classes.length);
  watcher.disconnect();
  const sections = found.flatMap(({ title, tip, classes }) => [
    ...(title ? [el("h3", {}, title), el("p", { class: "caption" }, tip)] : []),
    el("ul", { class: "tiles" }, ...classes.slice(0, most).map((each) => tile(desk, each))),
    ...(classes.length > most
      ? [button({}, () => showGallery(desk, most + PAGE), `Show more (${classes.length - most} left)`)]
      : []),
  ]);
  const none = el("p", { class: "caption" }, "Nothing here has that name.");
  part("classes").replaceChildren(...(total && !found.length ? [none] : sections));
  part("finder").hidden = total < SEARCH_FROM;
  part("gallery-head").textContent = total ? "Try one of these" : "No classes yet";
  part("gallery-tip").hidden = !total;
}
