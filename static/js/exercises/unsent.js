/** Marks that the server does not have yet, kept in localStorage so that they outlive the page, as strokes do. */

const PREFIX = "sketchsite-marks-1";

export class UnsentMarks {
  #key;
  #task;

  /** @param {string} seat names one student in one class or course @param {number | string | null} task */
  constructor(seat, task) {
    this.#key = `${PREFIX} ${seat}`;
    this.#task = task;
  }

  /** @returns {string[] | null} */
  read() {
    try {
      const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return kept?.task === this.#task ? kept.marks : null;
    } catch {
      return null; // The browser forbids storage.
    }
  }

  /** @param {string[] | null} marks null once the server has them */
  keep(marks) {
    try {
      if (marks) localStorage.setItem(this.#key, JSON.stringify({ task: this.#task, marks }));
      else localStorage.removeItem(this.#key);
    } catch {
      // Then only this page has them, and it sends them when it can.
    }
  }
}
