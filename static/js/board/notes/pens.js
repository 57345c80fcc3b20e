/** The note pens. A row here is a button, a key and a colour on the correction card; events carry the colour itself. */

/** Widths are in screen pixels, at the zoom at which a note is written. */
export const PENS = [
  { name: "Red", colour: "#d92b2b", width: 3, highlighter: false },
  { name: "Blue", colour: "#1668dc", width: 3, highlighter: false },
  { name: "Green", colour: "#14914f", width: 3, highlighter: false },
  { name: "Purple", colour: "#9438d6", width: 3, highlighter: false },
  { name: "Yellow", colour: "#ffcf00", width: 22, highlighter: true },
];

/** As in recognition/sketch/notes.py, for the exports. */
const NODE_TINT = 0.3;

/** The pale fill of a node of some colour. @param {string} colour as #rrggbb */
export function tintOf(colour) {
  const channels = [1, 3, 5].map((at) => 255 + (parseInt(colour.slice(at, at + 2), 16) - 255) * NODE_TINT);
  return `rgb(${channels.map(Math.round).join(" ")})`;
}
