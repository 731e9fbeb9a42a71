import { pause, post } from "../web/http.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} JobListener
 * @property {(progress: {done: number, visits?: number, chances?: [number, number][], best?: Opaque}) => void} progress
 * @property {(message: string) => void} waiting The job is in line, or will be sent again.
 */

/**
 * Runs a job on the server's solver and resolves to its result. Aborting cancels it there too.
 * @param {string} url
 * @param {URLSearchParams} fields
 * @param {JobListener} listener
 * @param {AbortSignal} [signal]
 * @returns {Promise<Opaque>}
 */
export async function runJob(url, fields, listener, signal = new AbortController().signal) {
  for (;;) {
    const outcome = await lastLine(url, fields, listener, signal).catch(() => null);
    signal.throwIfAborted();
    if (outcome?.result) return outcome.result;
    if (outcome?.code !== "busy") {
      throw new Error(outcome?.error ?? gettext("The site can’t be reached. Try again."));
    }
    listener.waiting(outcome.error);
    await pause(RETRY_MS);
  }
}

/**
 * @param {string} url
 * @param {URLSearchParams} fields
 * @param {JobListener} listener
 * @param {AbortSignal} signal
 */
async function lastLine(url, fields, listener, signal) {
  const response = await post(url, fields, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const { value, done } = await reader.read();
    const lines = (unread + (done ? "\n" : value)).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const message = JSON.parse(line);
      if (!message.progress) return message;
      if (message.progress.is_in_line) listener.waiting(gettext("Waiting for the solver…"));
      else listener.progress(message.progress);
    }
    if (done) break;
  }
  return null;
}
