// The table's sentences that count actions, which here are jumps: one move may be several.

/** @type {Counts} */
export const counts = {
  undo: (count) => ngettext("Undo %(count)s jump", "Undo %(count)s jumps", count),
  waiting: (count) =>
    ngettext(
      "Connection lost. %(count)s jump is waiting to be sent.",
      "Connection lost. %(count)s jumps are waiting to be sent.",
      count,
    ),
  dropped: (count) =>
    ngettext(
      "This game has moved on in another window, so %(count)s jump made here was dropped.",
      "This game has moved on in another window, so %(count)s jumps made here were dropped.",
      count,
    ),
  notPlayed: (count) =>
    ngettext(
      "The %(count)s jump after it was not played.",
      "The %(count)s jumps after it were not played.",
      count,
    ),
};
