/** Adds the ink to a class of one of the user's own vocabularies. */

import { byId, el, onClick, part, setEnabled } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { showGallery } from "./gallery.js";
import { inkPicture } from "./pictures.js";

/** @import { Desk } from "./desk.js" */

/** @param {Desk} desk */
export function enableTeaching(desk) {
  const { config } = desk;
  const dialog = byId("teach", HTMLDialogElement);
  const label = byId("teach-label", HTMLInputElement);
  const target = byId("teach-vocabulary", HTMLSelectElement);
  /** The ink as it was when the dialog opened. */
  let ink = desk.ink;

  function showTarget() {
    part("teach-new").hidden = target.value !== "";
    part("teach-labels").replaceChildren(
      ...(config.labels[target.value] ?? []).map((value) => el("option", { value })),
    );
  }

  async function teach() {
    const { name, picture, count, url } = await post(config.urls.teach, config.csrf, {
      label: label.value,
      strokes: [...ink.values()],
      vocabulary: target.value || null,
      title: byId("teach-title", HTMLInputElement).value,
    });
    if (target.value !== config.own) return location.assign(url);
    if (!config.labels[target.value].includes(name)) {
      config.labels[target.value].push(name);
      config.groups[0].classes.unshift({ name, picture, label: null, keywords: "" });
      showGallery(desk);
    }
    dialog.close();
    desk.erase(ink.keys());
    toast(`“${name}” has ${count} sketch${count === 1 ? "" : "es"}. Draw it again to try it.`);
  }

  onClick("open-teach", () => {
    ink = desk.ink;
    part("teach-picture").replaceChildren(inkPicture([...ink.values()]));
    part("teach-problem").replaceChildren();
    setEnabled("teach-add", true);
    showTarget();
    dialog.showModal();
    label.select();
  });
  target.addEventListener("change", showTarget);
  part("teach-form").addEventListener("submit", (event) => {
    event.preventDefault();
    setEnabled("teach-add", false);
    teach().catch((error) => {
      part("teach-problem").textContent = error.message;
      setEnabled("teach-add", true);
    });
  });
}
