/** Keyboard shortcuts. Each presses the last visible, enabled button that names it in `aria-keyshortcuts`. */

/** @param {KeyboardEvent} event */
function chord(event) {
  const key = { " ": "Space", "+": "Plus" }[event.key] ?? event.key;
  const control = event.ctrlKey || event.metaKey;
  return `${control ? "Control+" : ""}${control && event.shiftKey ? "Shift+" : ""}${key}`.toLowerCase();
}

/** Whether the focused element has its own use for the key. @param {KeyboardEvent} event */
function taken(event) {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return true;
  if (!(event.target instanceof Element)) return false;
  // A presentation clicker sends these, wherever the focus was left.
  if (event.key === "PageDown" || event.key === "PageUp") return event.target.matches("textarea");
  if (event.target.matches("input, select, textarea")) return true;
  return event.key === " " && event.target.matches("button:not([aria-selected=true]), summary");
}

export function enableShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (taken(event)) return;
    const pressed = chord(event);
    const named = [...document.querySelectorAll("button")].filter(
      (button) =>
        button.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ").includes(pressed) &&
        !button.closest("[hidden]"),
    );
    if (!named.length) return;
    event.preventDefault();
    const target = named.findLast(({ disabled }) => !disabled);
    if (!(event.repeat && target?.closest("[data-no-repeat]"))) target?.click();
  });
}
