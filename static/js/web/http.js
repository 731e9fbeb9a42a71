/** Read afresh each time, as signing in from another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * @param {string} url
 * @param {URLSearchParams | FormData | string} body Form fields, or JSON.
 * @param {AbortSignal} [signal]
 */
export function post(url, body, signal) {
  const headers = new Headers({ Accept: "application/json", "X-CSRFToken": csrfToken() });
  if (typeof body === "string") headers.set("Content-Type", "application/json");
  return fetch(url, { method: "POST", headers, body, signal, keepalive: !signal });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
