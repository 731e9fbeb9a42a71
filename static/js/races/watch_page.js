// A race under way, for anyone who is not racing in it.

import { followRace, resultsPath } from "./follow.js";
import { loadTables } from "./tables.js";
import { Track } from "./track.js";

const track = new Track();
const tables = await loadTables();

followRace(
  (race, before) =>
    race.status === "over" ? location.replace(resultsPath) : track.show(race, before),
  { table: tables.size ? (table) => tables.get(table.seat)?.show(table) : undefined },
);
