/**
 * Shows a part of the page that one of the site's own templates rendered, with users' text already escaped.
 * @param {HTMLElement} holder @param {string} html
 */
export function showFragment(holder, html) {
  // eslint-disable-next-line no-restricted-properties -- nothing is added to the template's output here
  holder.innerHTML = html;
}
