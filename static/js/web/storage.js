// What the browser keeps for the site between pages. Its storage may be full, or turned off.

/**
 * Returns whether the browser keeps it.
 * @param {string} key
 * @param {string} text
 */
export function keep(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Removes a text, unless another has taken its place. Returns whether it did.
 * @param {string} key
 * @param {string} text
 */
export function discard(key, text) {
  const isThere = keptUnder(key).some(([each, kept]) => each === key && kept === text);
  if (isThere) localStorage.removeItem(key);
  return isThere;
}

/**
 * Each key that starts with the prefix, and its text.
 * @param {string} prefix
 * @returns {[key: string, text: string][]}
 */
export function keptUnder(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
