/** The page's own Sketch, with its outbox and socket, in Node. Its clock, storage and network are test_seeded.py's. */

import { createInterface } from "node:readline";
import process from "node:process";

let [now, timers, lastTimer] = [0, new Map(), 0];
let [sockets, said, tabs, path] = [[], [], [], ""];

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

class Wire {
  static OPEN = 1;
  readyState = Wire.OPEN;

  constructor() {
    this.number = sockets.push(this) - 1;
    said.push({ opens: this.number });
  }
  send(text) {
    said.push({ sends: this.number, text });
  }
  close() {
    said.push({ closes: this.number });
  }
}

const { Sketch } = await import("../../static/js/live/sketch.js");
const commands = createInterface({ input: process.stdin });

Date.now = () => now;
Math.random = () => 0.5;
Object.assign(globalThis, {
  WebSocket: Wire,
  location: { href: "http://testserver/" },
  addEventListener: () => {},
  setTimeout: (run, wait) => (timers.set(++lastTimer, { due: now + wait, run }), lastTimer),
  clearTimeout: (timer) => timers.delete(timer),
});

const actions = {
  start(socketPath, count) {
    for (const tab of tabs) tab.close();
    [path, sockets, said, globalThis.localStorage] = [socketPath, [], [], new Storage()];
    tabs = Array.from({ length: count }, () => new Sketch(path));
  },
  draw: (tab, event) => tabs[tab].add([event]),
  reload(tab) {
    tabs[tab].close();
    tabs[tab] = new Sketch(path);
  },
  deliver: (socket, data) => sockets[socket].onmessage?.({ data }),
  cut: (socket, code) => sockets[socket].onclose?.({ code }),
  wait(ms) {
    now += ms;
    for (const [timer, { due, run }] of [...timers]) if (due <= now && timers.delete(timer)) run();
  },
};

for await (const line of commands) {
  const [name, ...values] = JSON.parse(line);
  actions[name](...values);
  const unsaved = tabs.flatMap((tab) => tab.outbox.events.map(({ id }) => id));
  process.stdout.write(`${JSON.stringify({ said: said.splice(0), unsaved })}\n`);
}
