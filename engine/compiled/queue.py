"""A priority queue for small scores, in one array: a chain of entries for each score.

The lowest score comes out first, and among equals the newest entry.
"""

from engine.compiled.jit import Ints, inlined

SCORES = 2048
"""A higher score counts as the highest."""
_LOWEST, _HIGHEST, _SIZE, _FRESH, _FREED = range(SCORES, SCORES + 5)
HEADER = SCORES + 5
"""A queue's array is this much longer than the entries that it can hold."""
_LINK_BITS = 24
_LINK = (1 << _LINK_BITS) - 1


@inlined
def set_up(queue: Ints) -> None:
    """Makes an empty queue of an array, whatever it held."""
    queue[_LOWEST], queue[_HIGHEST] = 0, SCORES - 1
    empty(queue)


@inlined
def empty(queue: Ints) -> None:
    for score in range(queue[_LOWEST] & _LINK, queue[_HIGHEST] + 1):
        queue[score] = 0
    queue[_LOWEST], queue[_HIGHEST] = SCORES, 0
    queue[_SIZE], queue[_FRESH], queue[_FREED] = 0, HEADER, 0


@inlined
def size(queue: Ints) -> int:
    return int(queue[_SIZE])


@inlined
def room(queue: Ints) -> int:
    return len(queue) - HEADER - size(queue)


@inlined
def push(queue: Ints, score: int, value: int) -> None:
    """Adds a value below 2**39. The queue must have room."""
    score = min(max(score, 0), SCORES - 1)
    entry = queue[_FREED] & _LINK
    if entry:
        queue[_FREED] = queue[entry]
    else:
        entry = queue[_FRESH] & _LINK
        queue[_FRESH] += 1
    queue[entry] = value << _LINK_BITS | queue[score]
    queue[score] = entry
    queue[_LOWEST], queue[_HIGHEST] = min(queue[_LOWEST], score), max(queue[_HIGHEST], score)
    queue[_SIZE] += 1


@inlined
def pop(queue: Ints) -> int:
    """Takes the first value out. The queue must not be empty."""
    score = queue[_LOWEST] & _LINK
    while not queue[score]:
        score += 1
    entry = queue[score] & _LINK
    held = queue[entry]
    queue[score], queue[_LOWEST] = held & _LINK, score
    queue[entry], queue[_FREED] = queue[_FREED], entry
    queue[_SIZE] -= 1
    return int(held >> _LINK_BITS)


@inlined
def last_score(queue: Ints) -> int:
    """The score of the value that `pop` has just given."""
    return int(queue[_LOWEST])
