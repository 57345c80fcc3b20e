/** Homework that is answered on a fixed graph, or in a table beside it. */

import { Sheet } from "../exercises/sheet.js";
import { UnsentMarks } from "../exercises/unsent.js";
import { pageConfig } from "../lib/dom.js";
import { enableHandingIn, tell } from "./handing-in.js";

const { id, homework } = pageConfig();
const keep = (/** @type {string[]} */ marks) => (homework.preview ? Promise.resolve() : tell("marks", { marks }));
const sheet = new Sheet("Online");

// Once nothing more can be handed in, the answer on show stays the one that the grade is about.
const { closed } = homework.standing;
if (closed) sheet.enablePanning();
enableHandingIn(closed ? async () => sheet.marks : sheet.enableAnswering(keep, new UnsentMarks(id, id)));
