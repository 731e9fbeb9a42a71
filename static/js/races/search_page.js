// A quick race that has one player so far.

import { one, setText } from "../web/dom.js";
import { post } from "../web/http.js";
import { clockTime } from "../web/text.js";
import { followRace, racePath } from "./follow.js";

const OFFER_BOT_MS = 15_000;
const ASK_AGAIN_MS = 4000;

const { quick = "", variant = "" } = one("[data-race]").dataset;
const began = Date.now();
let isLeaving = false;

// If the room has gone, this player has been paired in another, which `ask` leads to.
followRace(({ status }) => status === "waiting" || location.reload(), { ended: ask });

setInterval(() => {
  setText(one("#waited"), clockTime((Date.now() - began) / 1000));
  one("#bot-offer").hidden = Date.now() - began < OFFER_BOT_MS;
}, 250);

// Two who began to search at one moment each have a room, until one of them asks again.
setInterval(ask, ASK_AGAIN_MS);
addEventListener("submit", () => {
  isLeaving = true;
});

async function ask() {
  if (isLeaving) return;
  const reply = await post(quick, new URLSearchParams({ variant }))
    .then((response) => response.json())
    .catch(() => null);
  if (reply?.url && reply.url !== racePath) location.replace(reply.url);
}
