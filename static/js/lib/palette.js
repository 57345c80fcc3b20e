/** The values of css/palette.css, for canvases. A worker has no style sheet, and finds them in its own address. */

/** A colour, or the font. @param {string} name */
export function colour(name) {
  if (!globalThis.document) return new URLSearchParams(location.search).get(`--${name}`) ?? "";
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

export const FONT = colour("font");

/** Starts a worker that can use this module. @param {URL} address of its script */
export function paintingWorker(address) {
  const [sheet] = [...document.styleSheets].filter(({ href }) => href?.includes("/palette."));
  const { style } = /** @type {CSSStyleRule} */ (sheet.cssRules[0]);
  for (const name of style) address.searchParams.set(name, style.getPropertyValue(name));
  return new Worker(address, { type: "module" });
}
