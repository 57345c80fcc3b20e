/** The participant's device: what its screen is, and the check that comes before consent. */

import { byId, part } from "../../lib/dom.js";

/** Width x height in CSS pixels @ pixel ratio. */
export const display = () => `${screen.width}x${screen.height}@${Number(devicePixelRatio.toFixed(3))}`;

/** Shows the consent form once the screen is large enough and, if one is needed, a pen has touched the page. */
export function checkDevice() {
  const check = part("check");
  const [long, short] = [Math.max(screen.width, screen.height), Math.min(screen.width, screen.height)];
  const pad = document.getElementById("pen-pad");
  const pass = () => {
    check.hidden = true;
    part("consent").hidden = false;
  };
  byId("id_screen", HTMLInputElement).value = display();
  document.getElementById("skip-check")?.addEventListener("click", pass);
  if (long < Number(check.dataset.long) || short < Number(check.dataset.short)) {
    part("own-screen").textContent = `${long} × ${short}`;
    part("too-small").hidden = false;
  } else if (pad) {
    part("pen-check").hidden = false;
    pad.addEventListener("pointerup", ({ pointerType }) => {
      const other = pointerType === "touch" ? "a finger" : "a mouse";
      if (pointerType !== "pen") return void (part("no-pen").textContent = `That was ${other}. This study needs a pen.`);
      byId("id_pointer", HTMLInputElement).value = pointerType;
      pass();
    });
  } else {
    pass();
  }
}
