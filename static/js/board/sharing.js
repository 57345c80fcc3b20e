/** The board's title, and its view-only link. */

import { byId, part } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board */
export function enableRenaming(board) {
  const { config } = board;
  const field = byId("title", HTMLInputElement);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") field.value = config.title;
    if (key === "Escape" || key === "Enter") field.blur();
  });
  field.addEventListener("change", async () => {
    const title = board.offline ? "" : field.value.trim();
    if (board.offline) toast("Renaming a board needs the server. Try again when the connection is back.");
    const saved = title && (await post(config.urls.rename, config.csrf, new URLSearchParams({ title })).catch(toast));
    if (saved) {
      config.title = saved.title;
      document.title = `${saved.title} · Sketchsite`;
      board.keepAddress();
    }
    field.value = config.title;
  });
}

/** @param {Board} board */
export function enableSharing(board) {
  const { config } = board;
  const toggle = byId("shared", HTMLInputElement);

  function show() {
    toggle.checked = config.shareUrl !== null;
    part("share-link").hidden = config.shareUrl === null;
    byId("share-url", HTMLInputElement).value = config.shareUrl ?? "";
  }

  toggle.addEventListener("change", async () => {
    part("share-error").textContent = "";
    try {
      const form = new URLSearchParams({ shared: toggle.checked ? "1" : "0" });
      config.shareUrl = (await post(config.urls.share, config.csrf, form)).shareUrl;
      board.keepAddress();
    } catch (error) {
      part("share-error").textContent = /** @type {Error} */ (error).message;
    }
    show();
  });
  show();
}
