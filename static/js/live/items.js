/** The page's store of the server's interpretation, which only patches change. */

/** @typedef {{id: string, kind: string} & Record<string, any>} Item see recognition/sketch/patches.py */

export class Items {
  /** Counts the patches that changed anything. */
  revision = 0;
  /** @type {Map<string, Item>} */
  #all = new Map();
  /** @type {Map<string, any[]>} */
  #lists = new Map();

  /** @param {Item[]} [items] */
  constructor(items = []) {
    this.patch(items, []);
  }

  /** @param {string} id @returns {any} */
  get(id) {
    return this.#all.get(id);
  }

  /** The same array for as long as no item of that kind changes, so what is made of it can be kept. @param {string} kind */
  ofKind(kind) {
    const list = this.#lists.get(kind) ?? [...this.#all.values()].filter((item) => item.kind === kind);
    this.#lists.set(kind, list);
    return list;
  }

  /** @param {Item[]} put @param {string[]} drop */
  patch(put, drop) {
    if (put.length + drop.length) this.revision++;
    for (const id of drop) {
      this.#lists.delete(this.get(id)?.kind);
      this.#all.delete(id);
    }
    for (const item of put) {
      this.#lists.delete(item.kind);
      this.#all.set(item.id, item);
    }
  }
}
