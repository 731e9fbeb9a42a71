// A racer's table: the countdown, then the ordinary game under the track.

import { announce } from "../web/announce.js";
import { followRace, resultsPath } from "./follow.js";
import { BEFORE_RESULTS_MS, sitDown } from "./sit_down.js";
import { Track } from "./track.js";

const track = new Track();
let isPlaying = false;

followRace((race, before) => {
  track.show(race, before);
  if (race.game && !isPlaying) {
    isPlaying = true;
    sitDown(race.game);
  }
  if (race.status === "over" && before.status !== "over") {
    announce(gettext("The race is over."));
    setTimeout(() => location.replace(resultsPath), isPlaying ? BEFORE_RESULTS_MS : 0);
  }
});
