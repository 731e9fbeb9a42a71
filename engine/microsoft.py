"""Microsoft's numbered shuffles, which other programs have taken up."""

from engine.cards import RANKS, SUITS, Card

LAST_NUMBER = 2**33 - 1


def deck_of(number: int) -> list[Card]:
    """The cards of a numbered deal, in the order that they are dealt.

    >>> " ".join(deck_of(1)[:8])
    'JD 2D 9H JC 5D 7H 7C 5H'
    """
    left = [rank + suit for rank in RANKS for suit in SUITS]
    dealt, seed = [], number
    while left:
        seed = (214013 * seed + 2531011) % 2**32
        value = seed >> 16
        if number >= 2**32:
            value += 1
        else:
            value = value % 2**15 + (2**15 if number >= 2**31 else 0)
        index = value % len(left)
        dealt.append(left[index])
        left[index] = left[-1]
        left.pop()
    return dealt
