"""The package's errors. Each keeps its key and values, so it can be worded in any language and for any seat."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

from ..engine.legality import Refusal
from ..engine.moves import Move
from ..engine.names import Card, Rule
from .catalogue import LANGUAGES, current_language, say

_SECRET = ("card", "cards", "actual", "word", "nearest", "text")  # Values that may name a hidden card.
_LISTED = 12


class OriflammeError(ValueError):
    """Bad input. `rule` is the rule broken, if any, and `legal` holds the moves that were legal instead."""

    def __init__(self, key: str, rule: Rule | None = None, legal: Sequence[Move] = (), /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.rule = rule
        self.legal = tuple(legal)
        self.values: Mapping[str, object] = values

    @classmethod
    def of(cls, cause: "Refusal | OriflammeError", legal: Sequence[Move] = ()) -> Self:
        return cls(cause.key, cause.rule, legal or getattr(cause, "legal", ()), **cause.values)

    def __str__(self) -> str:
        return self.text()

    def cause(self, lang: str | None = None, *, public: bool = False) -> str:
        """What is wrong. If `public`, whatever may name a hidden card is left out."""
        values = {key: "…" if public and key in _SECRET else value for key, value in self.values.items()}
        guess = [say("error.nearest", lang, **values)] if self.values.get("nearest") and not public else []
        return " ".join([say(f"error.{self.key}", lang, **values), *guess])

    def text(self, lang: str | None = None, *, public: bool = False) -> str:
        """The cause, the rule and what was legal."""
        parts = [self.cause(lang, public=public)]
        if self.rule is not None:
            parts.append(say("error.rule", lang, rule=str(self.rule), text=say(f"rule.{self.rule}.text", lang)))
        if self.legal:
            parts.append(_legal(self.legal, lang, public))
        return " ".join(parts)


class IllegalMove(OriflammeError):
    """A move that can be read, but that the rules forbid here."""


class RecordError(OriflammeError):
    """A faulty record. `partial` is the game up to the faulty line, where its header could be read."""

    file: str = ""
    line: int | None = None
    source: str = ""  # The faulty line.
    partial: Any = None

    def text(self, lang: str | None = None, *, public: bool = False) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(say("error.line", lang, line=self.line))
        cause = super().text(lang, public=public)
        return f"{', '.join(place)}: {cause}" if place else cause


def _legal(moves: Sequence[Move], lang: str | None, public: bool) -> str:
    forms = [str(move) for move in dict.fromkeys(move.unnamed for move in moves)]
    cards = [str(card) for card in dict.fromkeys(move.card for move in moves) if card is not Card.UNKNOWN]
    if cards and not public:
        return say("error.legal-cards", lang, moves=[form.replace("?", "CARD") for form in forms], cards=cards)
    if len(forms) > _LISTED:
        return say("error.legal-many", lang, moves=forms[:_LISTED], more=len(forms) - _LISTED)
    return say("error.legal", lang, moves=forms)


@contextmanager
def worded() -> Iterator[None]:
    """Turn the engine's refusals into errors with words."""
    try:
        yield
    except Refusal as refusal:
        raise OriflammeError.of(refusal) from None


def language(lang: str | None) -> str:
    """Check a language argument. None stands for the current language."""
    if lang is not None and lang not in LANGUAGES:
        raise OriflammeError("language", lang=lang, choices=LANGUAGES)
    return lang or current_language()
