// A racer's table: the countdown, then the ordinary game under the track.

import { announce } from "../web/announce.js";
import { all, create, one } from "../web/dom.js";
import { pause, post } from "../web/http.js";
import { followRace, racePath } from "./follow.js";
import { Track } from "./track.js";

const RETRY_MS = 500;
/** Long enough to see the last cards go up. */
const BEFORE_RESULTS_MS = 3500;

const track = new Track();
let isPlaying = false;

followRace((race, before) => {
  track.show(race, before);
  if (race.game && !isPlaying) play(race.game);
  if (race.status === "over" && before.status !== "over") {
    announce(gettext("The race is over."));
    setTimeout(() => location.replace(racePath), isPlaying ? BEFORE_RESULTS_MS : 0);
  }
});

/**
 * The page is ready before the start, so that a slow one loses no time by loading.
 * @param {string} id
 */
async function play(id) {
  isPlaying = true;
  const path = `/games/${id}/`;
  while (!all("#first-board").length) {
    const look = JSON.stringify({ id: "first", version: 0, action: "look" });
    const reply = await post(`${path}actions/`, look)
      .then((response) => response.json())
      .catch(() => null);
    if (reply?.type === "board") {
      const data = create("script", "", JSON.stringify(reply));
      document.body.append(Object.assign(data, { type: "application/json", id: "first-board" }));
      announce(gettext("Go!"));
    } else {
      await pause(RETRY_MS);
    }
  }
  one("#main").dataset.game = path;
  await import("../table/game.js");
}
