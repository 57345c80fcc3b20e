/** Remembers the "Draw with a finger" switch. A new page would else take a palm for a finger until it sees the pen. */

import { part } from "../lib/dom.js";

const NO_FINGER = "sketchsite-no-finger";

/** @param {string} [person] remembers it only for them and in this tab, and not for the device */
export function rememberFinger(person) {
  const [finger, key] = [part("finger"), person ?? "device"];
  const storage = () => (person ? sessionStorage : localStorage);
  try {
    if (storage().getItem(NO_FINGER) === key) finger.click();
  } catch {
    return; // The browser forbids storage.
  }
  new MutationObserver(() => {
    try {
      storage().setItem(NO_FINGER, finger.ariaPressed === "false" ? key : "");
    } catch {
      // The storage is full, so the pen is forgotten.
    }
  }).observe(finger, { attributeFilter: ["aria-pressed"] });
}
