"""A card game's setups taken apart, into the piles of cards and the options of a variant."""

from collections.abc import Iterable
from random import Random

from engine.cards import DECK
from engine.contract import Json
from games.kinds import KINDS
from games.kinds.base import Kind, Variant
from games.kinds.own_deals import OwnDeals


def own_deals(kind: Kind) -> OwnDeals:
    assert kind.own_deals is not None
    return kind.own_deals


def options_of(variant: Variant) -> Json:
    """What the variant's setups state besides their cards."""
    return {key: value for key, value in _sample(variant).items() if not isinstance(value, list)}


def variant_for(kind: Kind, setup: Json) -> Variant | None:
    """The variant whose options a normalised setup has."""
    names = {name for variant in kind.variants for name in options_of(variant)}
    stated = {name: setup[name] for name in names & setup.keys()}
    return next((variant for variant in kind.variants if options_of(variant) == stated), None)


def layout_of(variant: Variant) -> Json:
    """For the picker: the `deck`, twins and all, and the size of each pile that a deal fills.

    A list of sizes is a row of columns, and a single one is a stock.
    """
    deck: list[str] = []
    piles: Json = {}
    for key, pile in _sample(variant).items():
        if isinstance(pile, list):
            is_columns = isinstance(pile[0], list)
            deck += [card for column in pile for card in column] if is_columns else pile
            piles[key] = [len(column) for column in pile] if is_columns else len(pile)
    hides = KINDS[variant.kind].hides_cards
    return {"deck": sorted(deck, key=DECK.index), "piles": piles, "hides": hides}


def written(kind: Kind, setup: Json, line: Iterable[str] = ()) -> dict[str, str]:
    """The setup in each format, by its id. The game's `line_format` goes on with the line."""
    declared = own_deals(kind)
    return {
        id: write(
            setup | {"moves": [*setup.get("moves", ()), *line]}
            if id == declared.line_format
            else setup
        )
        for id, (_, write) in declared.writers.items()
    }


def fields_of(variant: Variant, setup: Json) -> dict[str, str]:
    """The shortest fields that `DealForm` reads as this setup, for an address."""
    apart = {*options_of(variant), "moves"}
    cards = {key: value for key, value in setup.items() if key not in apart}
    fields = {"cards": own_deals(KINDS[variant.kind]).write_short(cards), "variant": variant.id}
    return fields | ({"moves": " ".join(setup["moves"])} if setup.get("moves") else {})


def _sample(variant: Variant) -> Json:
    assert variant.shuffle is not None
    return variant.shuffle(Random(0))
