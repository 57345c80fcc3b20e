/** The prompts' pictures. They are fetched ahead in the order of need, so that no trial waits for the network. */

const RETRY_MS = 2000;

/** @type {Map<string, Promise<HTMLImageElement>>} */
const fetched = new Map();

/** Resolves once it can be shown, however long the network is away. @param {string} address */
export function pictureAt(address) {
  const known = fetched.get(address);
  if (known) return known;
  const image = Object.assign(new Image(), { alt: "The picture to copy", draggable: false });
  /** @type {Promise<HTMLImageElement>} */
  const loaded = new Promise((resolve) => image.addEventListener("load", () => resolve(image)));
  image.addEventListener("error", () => setTimeout(() => (image.src = address), RETRY_MS));
  image.src = address;
  fetched.set(address, loaded);
  return loaded;
}

/** @param {(string | null)[]} addresses */
export async function fetchAhead(addresses) {
  for (const address of addresses) if (address) await pictureAt(address);
}
