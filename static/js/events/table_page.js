// An entrant's table in a live round: the countdown, then the game under the leaders' track.

import { BEFORE_RESULTS_MS, sitDown } from "../races/sit_down.js";
import { Track } from "../races/track.js";
import { announce } from "../web/announce.js";
import { drawn, followEvent, hasMovedOn } from "./follow.js";

const track = new Track();
let isPlaying = false;
let leaving = 0;

followEvent(changed, { query: "opening=1" });

/**
 * @param {EventMessage} event
 * @param {EventMessage} before
 */
function changed(event, before) {
  if (!hasMovedOn(event)) {
    if (event.round !== drawn.round) return;
    track.show(event, before);
    if (event.game && !isPlaying) {
      isPlaying = true;
      sitDown(event.game, event.opening);
    }
  } else if (!isPlaying || event.round !== drawn.round) {
    location.reload();
  } else if (!leaving) {
    announce(gettext("The round is over."));
    leaving = setTimeout(() => location.reload(), BEFORE_RESULTS_MS);
  }
}
