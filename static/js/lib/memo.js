/** Not doing the same work twice. */

/**
 * A function of one object that never changes, worked out once for each.
 * @template {object} Key, Value
 * @param {(key: Key) => Value} make @returns {(key: Key) => Value}
 */
export function remembered(make) {
  const made = new WeakMap();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}

/** Whether two values of plain data are equal. It is quick where they share parts. @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((value, index) => same(value, b[index]));
  for (const key in a) if (!same(a[key], b[key])) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}
