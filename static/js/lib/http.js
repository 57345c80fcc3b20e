/** Requests to the site's own views. Every failure is a RequestError whose message is for the user. */

export class RequestError extends Error {
  /** @param {string} message @param {Record<string, any>} [details] the rest of the view's answer */
  constructor(message, details = {}) {
    super(message);
    this.details = details;
  }
}

/** @param {string} url @param {RequestInit} [init] */
async function request(url, init = {}) {
  const headers = { Accept: "application/json", ...init.headers };
  const response = await fetch(url, { ...init, headers }).catch(() => {
    throw new RequestError("The server cannot be reached. Try again when the connection is back.");
  });
  if (response.ok) return response;
  const details = await response.json().catch(() => ({}));
  throw new RequestError(details.message ?? `The server refused that (error ${response.status}).`, details);
}

/** @param {string} url @param {Record<string, string>} query */
export function get(url, query) {
  const address = new URL(url, location.href);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  return request(address.href);
}

/**
 * Posts a page's form without leaving the page, and returns the address that the answer leads to.
 * @param {HTMLFormElement} form @param {HTMLElement | null} submitter @param {Record<string, string>} [more] fields
 */
export async function submit(form, submitter, more = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(more)) body.set(name, value);
  if (submitter instanceof HTMLButtonElement && submitter.name) body.set(submitter.name, submitter.value);
  return (await request(form.getAttribute("action") ?? "", { method: "POST", body })).url;
}

/**
 * Posts a form, or anything else as JSON, and returns the JSON answer.
 * @param {string} url @param {string} csrf @param {URLSearchParams | FormData | object} data
 */
export async function post(url, csrf, data) {
  const isForm = data instanceof URLSearchParams || data instanceof FormData;
  const body = isForm ? data : new Blob([JSON.stringify(data)], { type: "application/json" });
  return (await request(url, { method: "POST", headers: { "X-CSRFToken": csrf }, body })).json();
}

/**
 * Keeps the server up to date with something that changes quickly: one request at a time, and the last one wins.
 * @param {(data: object) => Promise<unknown>} send @param {() => object} current @param {(error: Error) => void} failed
 * @returns {() => Promise<void>} to be called at each change
 */
export function keepTelling(send, current, failed) {
  let reported = "";
  let queue = Promise.resolve();
  const report = async () => {
    const data = current();
    if (JSON.stringify(data) === reported) return;
    await send(data);
    reported = JSON.stringify(data);
  };
  return () => (queue = queue.then(report).catch(failed));
}
