/**
 * What is in localStorage under keys of the form "<prefix> <part> <part>".
 * @param {string} prefix
 * @returns {string[][]} the parts of each key after the prefix
 */
export function storedKeys(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`${prefix} `))
      .map((key) => key.split(" ").slice(1));
  } catch {
    return []; // The browser forbids storage.
  }
}
