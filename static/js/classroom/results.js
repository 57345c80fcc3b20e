import { enableControls } from "../lib/controls.js";
import { enableTeacherBar } from "./teacher.js";

enableControls();
enableTeacherBar();
