// What any module may ask about the downloaded app, and about this device.

import { one } from "../web/dom.js";

export const HOME = "/offline/";
/** Of the keys in `localStorage`, all of which go when offline play is turned off. */
export const PREFIX = "offline:";

/** @param {string} name */
export function noted(name) {
  return localStorage.getItem(PREFIX + name);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function note(name, value) {
  // Work that was under way must leave nothing behind it.
  if (name === "worker" || isTurnedOn()) localStorage.setItem(PREFIX + name, value);
}

/** It is from the moment that the download begins. */
export function isTurnedOn() {
  return noted("worker") !== null;
}

/** The site's token for whoever was last known to be at this device. */
export function owner() {
  return noted("owner") ?? "";
}

/** A game of theirs may still bear the token that they had as a guest, or none. */
export function ownTokens() {
  return ["", owner(), ...(noted("former") ?? "").split(" ")];
}

/** @param {SavedGame} game */
export function isOwn(game) {
  return ownTokens().includes(game.owner);
}

/**
 * Only a page of the app can ask.
 * @returns {Promise<AboutApp>}
 */
export async function aboutApp() {
  return (await fetch(`${HOME}about.json`)).json();
}

/** @param {string} name Of a sentence in templates/offline/words.html. */
export function said(name) {
  return one("#offline-words").dataset[name] ?? "";
}

/** @param {Pick<SavedGame, "id" | "variant">} game */
export function addressOf({ id, variant }) {
  return `${HOME}${variant}/?game=${id}`;
}

export async function isSiteInReach() {
  const signal = AbortSignal.timeout(3000);
  const response = await fetch("/healthz", { signal, redirect: "error" }).catch(() => null);
  return !!response?.ok;
}
