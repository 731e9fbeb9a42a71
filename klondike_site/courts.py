"""Cuts the twelve court figures out of the svg-cards sheet.

Only the figure is kept. Our own index and suit are drawn over it, so courts follow the language
and the four-colour deck like any other card.
"""

import copy
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

SVG = "http://www.w3.org/2000/svg"
HREF = "{http://www.w3.org/1999/xlink}href"
SUITS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
RANKS = {"J": "jack", "Q": "queen", "K": "king"}
_FIGURE = re.compile(r"#(jack|queen|king)_\d")


def cut(package: Path, folder: Path) -> None:
    """Writes each figure, the licence, and the style sheet that puts the figures on the cards."""
    source = (package / "svg-cards.svg").read_text(encoding="utf-8")
    notice = "\n".join(re.findall(r"<!--.*?-->", source.partition("<defs")[0]))
    notice += "\n<!-- Changed: one figure cut from the sheet, without its frame and indices. -->\n"
    sheet = ElementTree.fromstring(source)
    by_id = {element.get("id", ""): element for element in sheet.iter()}
    ElementTree.register_namespace("", SVG)
    folder.mkdir(parents=True, exist_ok=True)
    rules = []
    for suit, suit_name in SUITS.items():
        for rank, rank_name in RANKS.items():
            name = f"{suit_name}_{rank_name}"
            figure = _figure(by_id[name], by_id, sheet.attrib["viewBox"])
            markup = notice + ElementTree.tostring(figure, encoding="unicode")
            (folder / f"{name}.svg").write_text(markup, encoding="utf-8")
            # A browser may resolve it from the sheet that uses it, which lies as deep.
            image = f"url(../../art/{folder.name}/{name}.svg)"
            rules.append(f'[data-rank="{rank}"][data-suit="{suit}"]{{--court:{image}}}')
    for name in ("LICENSE", "AUTHORS"):
        shutil.copy(package / name, folder / f"{name}.txt")
    (folder / "courts.css").write_text("\n".join(rules) + "\n")


def _figure(card: Element, by_id: dict[str, Element], view_box: str) -> Element:
    halves = [part for part in card if _FIGURE.fullmatch(part.get(HREF, ""))]
    sashes = [part for part in card if part.find(f"{{{SVG}}}circle") is not None]
    root = Element(f"{{{SVG}}}svg", viewBox=view_box)
    definitions = ElementTree.SubElement(root, f"{{{SVG}}}defs")
    definitions.extend(copy.deepcopy(by_id[ref[1:]]) for ref in {h.attrib[HREF] for h in halves})
    group = ElementTree.SubElement(root, f"{{{SVG}}}g", transform=card.attrib["transform"])
    group.extend(copy.deepcopy(part) for part in card if part in halves or part in sashes)
    for element in root.iter():
        if not _FIGURE.fullmatch("#" + element.get("id", "")):
            element.attrib.pop("id", None)
        if HREF in element.attrib:
            element.set("href", element.attrib.pop(HREF))
    return root
