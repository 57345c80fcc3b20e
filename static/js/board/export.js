/** The export menu. */

import { button, byId, el, onClick, part } from "../lib/dom.js";
import { RequestError, get } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/**
 * @import { Book } from "../book/book.js"
 * @import { Board } from "./board.js"
 * @import { Player } from "./player.js"
 */

const RUN_GROUP = "Run";
const PICTURE_GROUPS = ["Board", "Page"];
const DOWNLOAD_MS = 60_000;

/** @param {Response} response */
async function saveFile(response) {
  const [, encoded, plain] =
    /filename\*=utf-8''(.+)|filename="(.+)"/i.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Board} board @param {Book} book @param {Player} player */
export function enableExport(board, book, player) {
  const dialog = byId("export", HTMLDialogElement);

  /** @param {string} format @param {string} group */
  async function download(format, group) {
    const absent = byId("absent", HTMLSelectElement).value;
    const look = byId("look", HTMLSelectElement).value;
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    part("export-error").textContent = "";
    try {
      if (!(await book.flushed()))
        throw new RequestError("The latest changes are not saved yet, so they would be missing.");
      const query = { format, absent, look, ...(group === RUN_GROUP ? player.query : { part: board.part.join() }) };
      const response = await get(board.config.urls.export, query);
      await saveFile(response);
      dialog.close();
      const remarks = response.headers.get("Export-Remarks");
      if (remarks) toast(remarks);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      part("export-error").textContent = error.message;
      part("export-error").scrollIntoView({ block: "nearest" });
      if (!error.details.edge) return;
      dialog.close();
      toast(error);
      board.blame(error.details.edge);
      board.addEventListener("graph", () => board.blamed === error.details.edge && board.blame(null), { once: true });
    } finally {
      dialog.ariaBusy = null;
    }
  }

  for (const { name, title, group } of board.config.formats) {
    const list = part(`formats-${PICTURE_GROUPS.includes(group) ? "pictures" : group.toLowerCase()}`);
    list.append(button({}, () => download(name, group), title));
  }
  onClick("open-export", () => {
    part("export-error").textContent = "";
    part("export-part").hidden = board.part.length === 0;
    part("absent-option").hidden = !board.graph.weighted;
    part("export-no-run").hidden = player.run !== null;
    for (const format of part("formats-run").querySelectorAll("button")) format.disabled = player.run === null;
  });
}
