"""Lays a preview out: the site's mark and the words on the left, the art on the right."""

from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont, ImageOps

from games.previews import art
from games.previews.preview import Preview

SIZE = (1200, 630)
MARGIN, TEXT_WIDTH, TEXT_TOP, TEXT_HEIGHT = 56, 480, 160, 410
_ART = {"fan": art.fan, "columns": art.columns, "holes": art.holes}

Line = tuple[str, ImageFont.FreeTypeFont, str]


def draw_preview(preview: Preview) -> bytes:
    """The picture, as a JPEG."""
    image = ImageOps.colorize(Image.radial_gradient("L"), "#1d7a52", "#0d3524")
    image = image.resize(SIZE, Image.Resampling.BILINEAR)
    drawn = _ART[preview.art](preview.parts)
    image.paste(drawn, (SIZE[0] - art.WIDTH - 36, (SIZE[1] - art.HEIGHT) // 2), drawn)
    with Image.open(settings.STATICFILES_DIRS[0] / "icons" / "icon-192.png") as icon:
        image.paste(icon.resize((72, 72)), (MARGIN, MARGIN))
    draw, name = ImageDraw.Draw(image), settings.SITE_NAME
    size = min(46, int(46 * (TEXT_WIDTH - 90) / art.font(46).getlength(name)))
    draw.text((MARGIN + 90, MARGIN + 38), name, art.PAPER, art.font(size), anchor="lm")
    lines = _fitted(preview)
    y = TEXT_TOP + (TEXT_HEIGHT - _height(lines)) / 2
    for line in lines:
        text, font, colour = line
        draw.text((MARGIN, y), text, colour, font)
        y += _height([line])
    image.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _fitted(preview: Preview) -> list[Line]:
    """The words, at the largest size at which they fit."""
    for size in range(76, 27, -6):
        lines = _wrapped(preview.heading, art.font(size), art.GOLD)
        small = art.font(min(38, size * 2 // 3), is_bold=False)
        lines += [line for text in preview.lines for line in _wrapped(text, small, art.PAPER)]
        widest = max(font.getlength(text) for text, font, _ in lines)
        if widest <= TEXT_WIDTH and _height(lines) <= TEXT_HEIGHT:
            break
    return lines


def _wrapped(text: str, font: ImageFont.FreeTypeFont, colour: str) -> list[Line]:
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        if font.getlength(f"{lines[-1]} {word}") <= TEXT_WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [(line, font, colour) for line in lines]


def _height(lines: list[Line]) -> float:
    return sum(font.size * 1.25 for _, font, _ in lines)
