// The slim track of everyone's progress, the countdown and the time left.

import { announce } from "../web/announce.js";
import { all, create, one, setAttribute, setText } from "../web/dom.js";
import { clockTime, fill } from "../web/text.js";
import { nameOf, secondsUntil } from "./follow.js";

const TICK_MS = 100;
const COLOURS = 8;
/** A screen reader hears of a new leader at most this often. */
const LEAD_GAP_MS = 15_000;
const PERCENT = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

const isRacing = (/** @type {RaceSeat} */ { status, left }) => status === "playing" && !left;

export class Track {
  #root = one("#track");
  #lanes = one("ol", this.#root);
  #countdown = one("#countdown");
  /** @type {RaceMessage | null} */
  #race = null;
  #leader = { seat: 0, at: Number.NEGATIVE_INFINITY };

  constructor() {
    setInterval(() => this.#tick(), TICK_MS);
  }

  /**
   * @param {RaceMessage} race
   * @param {RaceMessage} before
   */
  show(race, before) {
    this.#race = race;
    const lanes = this.#lanesFor(race.seats.length);
    race.seats.forEach((seat, index) => {
      const lane = lanes[index];
      const { total = "1", hidden = "0", tracksShare } = this.#root.dataset;
      const [whole, turned] = [Number(total) + Number(hidden), Number(hidden) - seat.hidden];
      const figure = tracksShare ? PERCENT.format((seat.home + turned) / whole) : seat.home;
      lane.style.setProperty("--home", String(seat.home / whole));
      lane.style.setProperty("--turned", String(turned / whole));
      setAttribute(lane, "data-status", seat.status);
      lane.classList.toggle("own", seat.you);
      setText(one(".name", lane), seat.rank ? `${seat.rank}. ${nameOf(seat)}` : nameOf(seat));
      setText(one(".figure", lane), seat.status === "won" ? clockTime(seat.seconds ?? 0) : figure);
      const was = before.seats.find((old) => old.seat === seat.seat);
      if (!seat.you && was && isRacing(was) && !isRacing(seat) && race.status !== "over") {
        this.#tellOfFinish(seat, race);
      }
    });
    this.#tick();
  }

  /**
   * An event shows only its leaders and the viewer, so the number of lanes can change.
   * @param {number} count
   */
  #lanesFor(count) {
    for (const extra of all("li", this.#lanes).slice(count)) extra.remove();
    while (this.#lanes.children.length < count) {
      const lane = create("li", "", create("span", "name"), create("span", "figure"));
      lane.dataset.lane = String((this.#lanes.children.length % COLOURS) + 1);
      this.#lanes.append(lane);
    }
    return all("li", this.#lanes);
  }

  /**
   * @param {RaceSeat} seat
   * @param {RaceMessage} race
   */
  #tellOfFinish({ name, status, seconds, left }, { rated, seats }) {
    const ending = left ? gettext("%(name)s has left.") : gettext("%(name)s has given up.");
    const template = status === "won" ? gettext("%(name)s has finished in %(time)s.") : ending;
    let text = fill(template, { name, time: clockTime(seconds ?? 0) });
    const needed = Number(this.#root.dataset.movesToBeRated);
    if (rated && status !== "won" && seats.some(({ you, moves }) => you && moves < needed)) {
      text += ` ${gettext("Make ten moves to be rated.")}`;
    }
    announce(text);
    // It lies over the track itself, and so over no card.
    const news = create("p", "news", text);
    news.ariaHidden = "true";
    news.onanimationend = () => news.remove();
    this.#root.append(news);
  }

  #tellOfLead() {
    const race = this.#race;
    if (race?.status !== "running" || race.seats.some(({ status }) => status === "won")) return;
    const progress = (/** @type {RaceSeat} */ seat) => 100 * seat.home - seat.hidden;
    const [first, second] = race.seats.toSorted((a, b) => progress(b) - progress(a));
    const isNew = second && progress(first) > progress(second) && first.seat !== this.#leader.seat;
    if (!isNew || performance.now() - this.#leader.at < LEAD_GAP_MS) return;
    this.#leader = { seat: first.seat, at: performance.now() };
    announce(
      first.you
        ? gettext("You are in the lead.")
        : fill(gettext("%(name)s is in the lead."), { name: first.name }),
    );
  }

  #tick() {
    const race = this.#race;
    if (!race) return;
    const toStart = Math.max(0, secondsUntil(race.starts_at));
    const left = race.status === "over" ? 0 : Math.max(0, secondsUntil(race.ends_at) - toStart);
    setText(one(".time-left", this.#root), clockTime(Math.ceil(left - 0.05)));
    this.#root.classList.toggle("ending", race.status === "running" && left < 30);
    this.#countdown.hidden = race.status !== "counting";
    if (race.status === "counting") {
      setText(one("strong", this.#countdown), Math.ceil(toStart) || gettext("Go!"));
    }
    this.#tellOfLead();
  }
}
