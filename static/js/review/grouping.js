/** A sketch's labelled groups of strokes, with undo. */

/** @typedef {{label: string, strokes: number[], spans?: number[][]}} Group see recognition/ink/formats/groups.py */

/** Fires "change". */
export class Grouping extends EventTarget {
  /** @type {Group[][]} */
  past = [];
  /** @type {Group[][]} */
  future = [];

  /** @param {Group[]} groups */
  constructor(groups) {
    super();
    this.groups = groups;
  }

  /** @param {Group[]} groups */
  set(groups) {
    this.future = [];
    this.#move([groups], this.past);
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** The group that has exactly these strokes. @param {number[]} strokes */
  find(strokes) {
    return this.groups.find(
      (group) => group.strokes.length === strokes.length && strokes.every((each) => group.strokes.includes(each)),
    );
  }

  /** Renames the group of these strokes, or takes them out of their groups into a new one. @param {number[]} strokes @param {string} label */
  name(strokes, label) {
    const same = this.find(strokes);
    if (same) this.set(this.groups.map((group) => (group === same ? { ...group, label } : group)));
    else this.set([...this.#without(strokes), { label, strokes: strokes.toSorted((a, b) => a - b) }]);
  }

  /** @param {number[]} strokes */
  ungroup(strokes) {
    const same = this.find(strokes);
    this.set(same ? this.groups.filter((group) => group !== same) : this.#without(strokes));
  }

  /** @param {number[]} taken */
  #without(taken) {
    const rest = this.groups.map(({ label, strokes, spans }) => {
      const stays = (/** @type {unknown} */ _, /** @type {number} */ place) => !taken.includes(strokes[place]);
      return { label, strokes: strokes.filter(stays), spans: spans?.filter(stays) };
    });
    return rest.filter(({ strokes }) => strokes.length);
  }

  /** @param {Group[][]} from @param {Group[][]} to */
  #move(from, to) {
    const groups = from.pop();
    if (!groups) return;
    to.push(this.groups);
    this.groups = groups;
    this.dispatchEvent(new Event("change"));
  }
}
