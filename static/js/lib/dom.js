/** Finding and building elements. Text always goes in as text. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element with this id, which the template must have.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** @param {string} id @param {(event: MouseEvent) => unknown} action */
export function onClick(id, action) {
  part(id).addEventListener("click", action);
}

/** Spares the page a layout when the text is as it was. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id @param {boolean} pressed */
export function setPressed(id, pressed) {
  part(id).setAttribute("aria-pressed", String(pressed));
}

/** @param {string} id @param {boolean} enabled */
export function setEnabled(id, enabled) {
  part(id).toggleAttribute("disabled", !enabled);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Record<string, string>} attributes @param {() => unknown} action @param {(Node | string)[]} children */
export function button(attributes, action, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

export const DOUBLE_TAP_MS = 400;

/** Resolves once a tap made now can have no second, which would land on whatever takes its button's place. */
export function doubleTapOver() {
  return new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
}

/** A picture from templates/icons.html. @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#i-${name}`);
  return svg;
}

/** A small picture of ink that lies within a square of 100. @param {number[][][]} strokes */
export function thumbnail(strokes) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "thumbnail");
  svg.setAttribute("viewBox", "-2 -2 104 104");
  svg.setAttribute("aria-hidden", "true");
  const path = strokes.map((points) => `M${points.join(" ")}`).join("");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return svg;
}

/** The settings that the view put in the page. @returns {any} */
export function pageConfig() {
  return JSON.parse(part("config").textContent ?? "");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
