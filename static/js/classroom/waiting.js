/** A student's page while their class is closed. */

import { pageConfig } from "../lib/dom.js";
import { Socket } from "../live/socket.js";

const config = pageConfig();
const socket = new Socket(config.socket, {
  message: ({ type }) => {
    if (type !== "open") return;
    socket.close();
    location.replace(config.next);
  },
  lost: (code) => code && location.replace(config.next),
});
