// The table's sentences that count actions. A board whose actions aren't moves brings its own.

/** @type {Counts} */
export const counts = {
  undo: (count) => ngettext("Undo %(count)s move", "Undo %(count)s moves", count),
  waiting: (count) =>
    ngettext(
      "Connection lost. %(count)s move is waiting to be sent.",
      "Connection lost. %(count)s moves are waiting to be sent.",
      count,
    ),
  dropped: (count) =>
    ngettext(
      "This game has moved on in another window, so %(count)s move made here was dropped.",
      "This game has moved on in another window, so %(count)s moves made here were dropped.",
      count,
    ),
  notPlayed: (count) =>
    ngettext(
      "The %(count)s move after it was not played.",
      "The %(count)s moves after it were not played.",
      count,
    ),
};
