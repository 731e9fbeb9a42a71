/**
 * The server's picture of the three-colour proof. It is empty if the colours prove nothing, and if
 * it can't be had, since the verdict stands without it.
 * @param {string} url
 * @param {URLSearchParams} problem
 */
export async function fetchColours(url, problem) {
  const html = fetch(`${url}?${problem}`).then((response) => (response.ok ? response.text() : ""));
  return (await html.catch(() => "")).trim();
}
