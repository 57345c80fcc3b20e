/** Homework that is answered on a fixed graph, or in a table beside it. */

import { Sheet } from "../exercises/sheet.js";
import { UnsentMarks } from "../exercises/unsent.js";
import { pageConfig } from "../lib/dom.js";
import { enableHandingIn, tell } from "./handing-in.js";

const { id, homework } = pageConfig();
const keep = (/** @type {string[]} */ marks) => (homework.preview ? Promise.resolve() : tell("marks", { marks }));

enableHandingIn(new Sheet("Online").enableAnswering(keep, new UnsentMarks(id, id)));
