"""Cards and pegs, drawn with Pillow. Each is drawn large and scaled down, which smooths it."""

from collections.abc import Sequence
from functools import lru_cache

from font_source_serif_pro import font_files_otf
from PIL import Image, ImageDraw, ImageFont

from games.previews.preview import FACE_DOWN

WIDTH, HEIGHT = 600, 510
CARD_WIDTH, CARD_HEIGHT = 300, 434
PAPER, RED, BLACK, BACK, GOLD = "#fffdf8", "#d0161f", "#16181d", "#9e1f2b", "#f2cd6b"

_SUITS = {
    "H": ([(28, 30, 24), (72, 30, 24)], [[(9, 45), (50, 28), (91, 45), (50, 96)]]),
    "D": ([], [[(50, 2), (88, 50), (50, 98), (12, 50)]]),
    "S": (
        [(28, 60, 21), (72, 60, 21)],
        [[(50, 2), (88, 46), (50, 66), (12, 46)], [(50, 56), (64, 97), (36, 97)]],
    ),
    "C": (
        [(50, 25, 22), (26, 59, 22), (74, 59, 22), (50, 52, 12)],
        [[(50, 50), (64, 97), (36, 97)]],
    ),
}
"""Each suit's discs and polygons, in a square of 100."""


def font(size: int, *, is_bold: bool = True) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files_otf["SourceSerifPro" + "Bold" * is_bold], size)


def _suit(draw: ImageDraw.ImageDraw, suit: str, left: int, top: int, size: int) -> None:
    (discs, polygons), scale = _SUITS[suit], size / 100
    for x, y, radius in discs:
        draw.circle((left + x * scale, top + y * scale), radius * scale, _ink(suit))
    for corners in polygons:
        draw.polygon([(left + x * scale, top + y * scale) for x, y in corners], _ink(suit))


def _ink(suit: str) -> str:
    return RED if suit in "DH" else BLACK


@lru_cache(256)
def _card(code: str, width: int) -> Image.Image:
    """A card, given as the index that it shows and its suit's letter."""
    image = Image.new("RGBA", (CARD_WIDTH, CARD_HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, CARD_WIDTH - 1, CARD_HEIGHT - 1), 24, PAPER, "#77776f", 3)
    if code == FACE_DOWN:
        draw.rounded_rectangle((16, 16, CARD_WIDTH - 17, CARD_HEIGHT - 17), 12, BACK)
        draw.polygon([(150, 110), (225, 217), (150, 324), (75, 217)], outline=GOLD, width=6)
    else:
        index, suit = code[:-1], code[-1]
        draw.text((22, 122), index, _ink(suit), font(140), anchor="ls")
        _suit(draw, suit, 182, 26, 96)
        _suit(draw, suit, 50, 186, 200)
    return image.resize((width, width * CARD_HEIGHT // CARD_WIDTH), Image.Resampling.HAMMING)


def fan(cards: Sequence[str]) -> Image.Image:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    for place, code in enumerate(cards):
        offset = place - (len(cards) - 1) / 2
        card = _card(code, 210).rotate(-11 * offset, Image.Resampling.BICUBIC, expand=True)
        x, y = WIDTH / 2 + 96 * offset, HEIGHT / 2 - 10 + 10 * offset**2
        image.alpha_composite(card, (int(x - card.width / 2), int(y - card.height / 2)))
    return image


def columns(piles: Sequence[str]) -> Image.Image:
    image = Image.new("RGBA", (WIDTH, HEIGHT))
    pitch = WIDTH // max(len(piles), 6)
    width, longest = pitch * 9 // 10, max(len(pile.split()) for pile in piles)
    height = width * CARD_HEIGHT // CARD_WIDTH
    step = min(width // 2, (HEIGHT - height) // max(longest - 1, 1))
    top = (HEIGHT - height - step * (longest - 1)) // 2
    for column, pile in enumerate(piles):
        for row, code in enumerate(pile.split()):
            image.alpha_composite(_card(code, width), (column * pitch, top + row * step))
    return image


def holes(rows: Sequence[str]) -> Image.Image:
    image = Image.new("RGBA", (2 * WIDTH, 2 * HEIGHT))
    draw, pitch = ImageDraw.Draw(image), 2 * HEIGHT / (len(rows) + 1.6)
    draw.circle((WIDTH, HEIGHT), HEIGHT - 2, "#b98449", "#7d5327", 14)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            x = WIDTH + pitch * (column - (len(marks) - 1) / 2)
            y = HEIGHT + pitch * (row - (len(rows) - 1) / 2)
            if mark == ".":
                draw.circle((x, y), pitch * 0.2, "#6b4520")
            elif mark != " ":
                draw.circle((x, y), pitch * 0.4, GOLD if mark == "*" else "#1f4287")
                draw.circle((x - pitch * 0.13, y - pitch * 0.14), pitch * 0.09, PAPER)
    return image.reduce(2)
