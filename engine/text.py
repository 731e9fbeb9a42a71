"""Sentences that the engine hands to people, left untranslated until they are shown."""

from collections.abc import Callable


class Text:
    """An English template with `%(name)s` fields, and the values that fill them.

    Write the template as a literal: `Text(...)` is what marks it for translation.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, **values: "str | int | Text") -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % {
            name: value.render(translate) if isinstance(value, Text) else value
            for name, value in self.values.items()
        }

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Text({self.render()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.render() == other.render()

    def __hash__(self) -> int:
        return hash(self.render())


def excerpt(value: object, length: int = 24) -> str:
    """Someone's input, made short and printable enough to quote in a message."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[: length + 1])
    return text if len(text) <= length else text[:length] + "…"
