import { keepUp } from "./lesson.js";

keepUp();
