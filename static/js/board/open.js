/** Open: the server turns a file or pasted text into events, and they go on the board as one undoable step. */

import { button, byId, counted, doubleTapOver, el, onClick, part, thumbnail } from "../lib/dom.js";
import { RequestError, post } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { newId } from "../live/history.js";
import { kindEvent } from "./board.js";
import { isBlank } from "./picture.js";

/**
 * @import { SketchEvent } from "../live/outbox.js"
 * @import { Book } from "../book/book.js"
 * @import { Board } from "./board.js"
 * @typedef {{title: string, strokes?: number[][][], nodes: number, edges: number, first: string}} Choice
 */

/** In the address of a new board that is to start with this dialog. */
const AT_ONCE = "#opening";
/** The server's limits. */
const MAX_MB = { file: 16, text: 2 };

/** @param {Board} board @param {Book} book */
export function enableOpening(board, book) {
  const { config, sketch } = board;
  const dialog = byId("open", HTMLDialogElement);
  const picker = byId("open-file", HTMLInputElement);
  const number = byId("open-number", HTMLInputElement);
  let given = new FormData();

  /** A board with a drawing is left as it is, unless this page has no other. */
  function begin() {
    if (board.offline) return toast("Open needs the server. Try again when the connection is back.");
    const drawn = !isBlank(board.picture);
    if ((drawn || !sketch.loaded) && config.urls.new && location.pathname !== config.urls.new) {
      return location.assign(config.urls.new + AT_ONCE);
    }
    part("open-replaces").hidden = !drawn;
    showForm();
    dialog.showModal();
  }

  function showForm() {
    part("open-error").textContent = "";
    part("open-form").hidden = false;
    part("open-choice").hidden = true;
  }

  /** @param {"file" | "text"} name @param {File | string} value */
  function start(name, value) {
    given = new FormData();
    given.set(name, value);
    if (new Blob([value]).size > MAX_MB[name] * 2 ** 20) {
      const what = value instanceof File ? value.name : "The text";
      part("open-error").textContent = `${what} is larger than ${MAX_MB[name]} MB, which is the limit.`;
    } else {
      ask();
    }
  }

  /** @param {number} [choice] counted from 1 */
  async function ask(choice) {
    if (choice) given.set("choice", String(choice));
    part("open-error").textContent = "";
    part("open-form").inert = part("open-choice").inert = true;
    const settled = doubleTapOver();
    try {
      const answer = await request();
      if (!dialog.open) return;
      if (answer.choices) offer(answer.choices, answer.count);
      else put(answer.events, answer.title, answer.pages ? answer.group : undefined);
      if (answer.pages > 1) answer.notes = [...new Set([...answer.notes, ...(await addPages(answer.pages))])];
      await settled; // A second tap would choose a reading unseen, or leave a dot on the board.
      if (!answer.choices) dialog.close();
      if (answer.notes.length && !dialog.open) toast(answer.notes.join(" "));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      part("open-error").textContent = error.message;
    } finally {
      part("open-form").inert = part("open-choice").inert = false;
      part("open-progress").textContent = "";
    }
  }

  /** Where this board can have pages, notes come a page at a time, with ids of the answer's `group`. */
  async function request() {
    const group = newId();
    if (book.config.editable) given.set("group", group);
    return { ...(await post(config.urls.open, config.csrf, given)), group };
  }

  /**
   * Puts the other pages of a notebook after this one, until the dialog is closed. A broken page is left blank.
   * @param {number} count @returns {Promise<string[]>} what to tell the user
   */
  async function addPages(count) {
    const notes = [];
    let last = book.page;
    for (let number = 2; number <= count; number++) {
      if (!dialog.open) return [...notes, `Stopped after page ${number - 1} of ${count}.`];
      part("open-progress").textContent = `Opening page ${number} of ${count}…`;
      given.set("choice", String(number));
      const answer = await request().catch((error) => {
        if (!(error instanceof RequestError && error.details.message)) throw error;
        return { events: [], notes: [`Page ${number} is left blank. ${error.message}`] };
      });
      await book.flushed();
      last = await book.change("add", last);
      book.sketchOf(last).add(answer.events, answer.group);
      notes.push(...answer.notes);
    }
    return notes;
  }

  /** @param {Choice[]} choices the first of them @param {number} count */
  function offer(choices, count) {
    const tiles = choices.map(({ title, strokes, nodes, edges, first }, index) => {
      const size = el("span", { class: "caption" }, `${counted(nodes, "node")}, ${counted(edges, "edge")}`);
      const content = strokes
        ? [thumbnail(strokes), `${index + 1}. ${title || "Sketch"}`]
        : [el("b", {}, title), size, el("span", { class: "first-edges" }, first)];
      return button({}, () => ask(index + 1), ...content);
    });
    part("open-question").textContent = choices[0].strokes
      ? `The file holds ${count.toLocaleString("en")} sketches. Choose one.`
      : "This can be read in more than one way. Which do you mean?";
    part("open-choices").replaceChildren(...tiles);
    part("open-numbered").hidden = choices.length === count;
    number.max = String(count);
    part("open-form").hidden = true;
    part("open-choice").hidden = false;
  }

  /** @param {SketchEvent[]} events @param {string | null} title @param {string} [group] that their ids are of already */
  function put(events, title, group) {
    const unnamed = location.pathname === config.urls.new;
    const old = [...board.picture.ink.keys(), ...board.picture.notes.map(({ id }) => id)];
    const drafts = events.map((event) => {
      const draft = { ...event };
      if (!group) Reflect.deleteProperty(draft, "id");
      return draft;
    });
    // What is opened keeps its own type, whatever this board was set to.
    const forced = sketch.history.active.some(({ type }) => type === "kind");
    const clearing = [...(old.length ? [{ type: "erase", strokes: old }] : []), ...(forced ? [kindEvent("auto")] : [])];
    const numbered = clearing.map((draft, index) => (group ? { ...draft, id: `${group}_${drafts.length + index}` } : draft));
    board.edit([...numbered, ...drafts], group);
    board.fit();
    const { page } = book;
    sketch.flushed().then(() => book.page === page && board.fit());
    if (title && unnamed) {
      const field = byId("title", HTMLInputElement);
      field.value = title;
      field.dispatchEvent(new Event("change"));
    }
  }

  for (const opener of document.querySelectorAll(".opener")) opener.addEventListener("click", begin);
  onClick("open-browse", () => picker.click());
  onClick("open-back", () => {
    showForm();
    part("open-browse").focus();
  });
  picker.addEventListener("change", () => {
    if (picker.files?.length) start("file", picker.files[0]);
    picker.value = "";
  });
  part("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    start("text", byId("open-text", HTMLTextAreaElement).value);
  });
  part("open-numbered").addEventListener("submit", (event) => {
    event.preventDefault();
    ask(number.valueAsNumber);
  });
  if (location.hash === AT_ONCE && config.urls.open) {
    history.replaceState(null, "", location.pathname);
    begin();
  }
}
