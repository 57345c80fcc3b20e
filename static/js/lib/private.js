/** For pages that are one person's on a device that others may use next. */

/** Going back can show a page as it was left, without asking the server whose turn it is. */
export function forgetOnLeaving() {
  addEventListener("pagehide", (event) => event.persisted && (document.documentElement.hidden = true));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
