/** A JSON WebSocket that notices when it is dead and reconnects. docs/reference/protocol.md has the messages. */

const BEAT_MS = 2500;
/** Silence is counted in beats, not seconds, because a hidden tab's timers are slowed down. */
const SILENT_BEATS = 4;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
export const NOT_ALLOWED = 4403;
export const DELETED = 4404;

/**
 * @typedef {{type: string} & Record<string, any>} Message
 * @typedef {object} Listener
 * @property {(message: Message) => void} message
 * @property {(code: number | null) => void} lost with NOT_ALLOWED or DELETED when it is for good
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  #silent = 0;
  #beats = 0;
  #failures = 0;
  #timer = 0;
  #closed = new AbortController();

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#listener = listener;
    const { signal } = this.#closed;
    addEventListener("offline", () => this.#lose(null), { signal });
    addEventListener("online", () => this.#socket ?? this.#connect(), { signal });
    this.#connect();
  }

  /** Sends if the socket is open; whatever matters is sent again by its owner. @param {Message} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#closed.abort();
    this.#hangUp();
  }

  #connect() {
    clearTimeout(this.#timer);
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silent = 0;
      // A server without its database answers each connection with an error, and should not be asked ever faster.
      if (message.type !== "error") this.#failures = 0;
      this.#listener.message(message);
    };
    socket.onclose = ({ code }) => this.#lose(code === NOT_ALLOWED || code === DELETED ? code : null);
    // A connection gets longer to deliver its first message after each failure, so a slow one gets through in the end.
    this.#silent = -this.#failures;
    this.#timer = setTimeout(() => this.#beat(), BEAT_MS);
  }

  #beat() {
    if (++this.#silent > SILENT_BEATS) return this.#lose(null);
    this.send({ type: "ping", n: ++this.#beats });
    this.#timer = setTimeout(() => this.#beat(), BEAT_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number | null} code */
  #lose(code) {
    this.#hangUp();
    if (code) {
      this.close();
    } else {
      // The jitter keeps a whole class from reconnecting in the same instant.
      const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
      this.#failures = Math.min(this.#failures + 1, 2 * SILENT_BEATS);
      this.#timer = setTimeout(() => this.#connect(), wait);
    }
    this.#listener.lost(code);
  }
}
