"""`update` brings the .po files in line with the source; `check` fails on anything untranslated.

It uses Babel, so no machine needs GNU gettext.
"""

import argparse
import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from klondike_site import paths

LANGUAGES = ("fr",)
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "Text": None,
    "gettext_lazy": None,
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}
SAME_IN_EVERY_LANGUAGE = {"Patience", "JSON", "CSV", "Tab"}

_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"\b(_|n?p?gettext)\(({_LITERAL}(?:, {_LITERAL})*)")
_NOT_TEXT = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% block \w+_class %}.*?{% endblock %}"
    r"|{%.*?%}|{{.*?}}|{#[^\n]*?#}|&\w+;",
    re.DOTALL,
)
_SPOKEN_ATTRIBUTE = re.compile(r'\b(?:aria-label|title|alt|placeholder|label)="([^"]*)"')
_FIELD = re.compile(r"%\(\w+\)s")

Found = tuple[str | tuple[str, ...], str | None]
"""A message, or its singular and plural, with its context."""


def _in_code(method: str, files: list[Path]) -> Iterator[Found]:
    for file in sorted(files):
        for _, message, _, context in extract_from_file(method, file, KEYWORDS):
            yield message, context


def _in_templates() -> Iterator[Found]:
    for file in sorted(paths.TEMPLATES.rglob("*.*")):
        for function, arguments in _CALL.findall(templatize(file.read_text(encoding="utf-8"))):
            texts: list[str] = ast.literal_eval(f"[{arguments}]")
            context = texts.pop(0) if "p" in function else None
            yield (tuple(texts) if len(texts) > 1 else texts[0]), context


def _sources() -> dict[str, list[Found]]:
    python = [file for name in ("engine", "games") for file in (paths.ROOT / name).rglob("*.py")]
    return {
        "django": [*_in_code("python", python), *_in_templates()],
        "djangojs": list(_in_code("javascript", list(paths.STATIC.rglob("*.js")))),
    }


def _catalogues() -> Iterator[tuple[Path, Catalog, set[object]]]:
    """Each file, its catalogue brought up to date, and the messages that it no longer needs."""
    for domain, found in _sources().items():
        template = Catalog()
        for message, context in found:
            template.add(message, context=context)
        for language in LANGUAGES:
            file = paths.LOCALE / language / "LC_MESSAGES" / f"{domain}.po"
            with file.open("rb") as po:
                catalogue = read_po(po, locale=language)
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            yield file, catalogue, set(catalogue.obsolete)


def _faults(message: Message) -> Iterator[str]:
    source = message.id if isinstance(message.id, str) else message.id[-1]
    translated = [message.string] if isinstance(message.string, str) else message.string or [""]
    if message.fuzzy or not all(translated):
        yield f"not translated: {source}"
    elif any(set(_FIELD.findall(text)) != set(_FIELD.findall(source)) for text in translated):
        yield f"its fields differ: {source}"


def _unmarked_text() -> Iterator[str]:
    for file in sorted(paths.TEMPLATES.rglob("*.*")):
        markup = _NOT_TEXT.sub(" ", file.read_text(encoding="utf-8"))
        shown = " ".join([re.sub(r"<[^>]*>", " ", markup), *_SPOKEN_ATTRIBUTE.findall(markup)])
        if words := set(re.findall(r"[^\W\d_]{2,}", shown)) - SAME_IN_EVERY_LANGUAGE:
            yield f"{file.name}: not marked for translation: {' '.join(sorted(words))}"


def check() -> list[str]:
    faults = list(_unmarked_text())
    for file, catalogue, unused in _catalogues():
        faults += [f"{file.name}: {fault}" for m in catalogue if m.id for fault in _faults(m)]
        faults += [f"{file.name}: no longer used: {message}" for message in unused]
    return faults


def update() -> None:
    for file, catalogue, _ in _catalogues():
        with file.open("wb") as po:
            write_po(po, catalogue, width=100, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["update", "check"])
    if parser.parse_args().command == "update":
        update()
    sys.exit("\n".join(check()) or None)
