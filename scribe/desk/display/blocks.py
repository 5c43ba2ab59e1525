"""A kit's macros, which remember what they made of the same words: most blocks recur."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

from scribe.game import Action

MOST_KEPT = 64
"""For each macro."""
LONGEST_KEPT = 500


def remembering(kit: TemplateModule, questions: Callable[[], int]) -> SimpleNamespace:
    """`questions` counts what has been asked about the reader. A block that asks is not kept."""
    return SimpleNamespace(
        **{
            name: _remembering(value, questions) if isinstance(value, Macro) else value
            for name, value in vars(kit).items()
        }
    )


def _remembering(macro: Macro, questions: Callable[[], int]) -> Callable[..., str]:
    kept: dict[tuple[object, ...], str] = {}

    def block(*words: Any, **named: Any) -> str:
        key = tuple(tuple(word) if type(word) is list else word for word in words)
        if named or not _is_plain(key):
            return macro(*words, **named)
        if (text := kept.get(key)) is None:
            before, text = questions(), macro(*words)
            if len(kept) >= MOST_KEPT:
                kept.clear()
            if questions() == before:
                kept[key] = text
        return text

    return block


def _is_plain(value: object) -> bool:
    """Markup equals the same `str`, which must be escaped, so the types must be exact."""
    if type(value) is str:
        return len(value) <= LONGEST_KEPT
    if type(value) is Action:
        return _is_plain(value.label) and _is_plain(value.command)
    return type(value) is tuple and all(map(_is_plain, value))
