"""The package's errors. Each keeps its key and values, so it can be worded in any language and for any seat."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ..engine.moves import Move, Refusal
from ..engine.names import Card, Rule
from ..engine.rules import STANDARD, Rules
from .catalogue import LANGUAGES, current_language, rule_words, say, use_language

MASK = "…"
_HIDDEN = ("cards", "actual")  # Values that tell of a card that the caller didn't name.
_SECRET = (*_HIDDEN, "card", "word", "nearest", "text")  # All that may name a hidden card.
_LISTED = 12
_PACKAGE = Path(__file__).parent.parent


def own_lines(error: BaseException) -> list[str]:
    """The lines of a traceback that are the user's, up to their call of the package."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [Path(frame.filename).is_relative_to(_PACKAGE) for frame in frames]
    return [f"    {frame.line}" for frame in frames[1 : [*ours, True].index(True)] if frame.line]


class OriflammeError(ValueError):
    """Bad input. `rule` is the rule broken, if any, and `legal` holds the moves that were legal instead.

    Printing it tells of no hidden card, since a traceback may be on a projector. `text()` leaves nothing out.

    >>> try:
    ...     ori.example("games/three-player")
    ... except ori.OriflammeError as error:
    ...     print(error)
    The course has no record called "games/three-player". Did you mean "games/three-players"?
    """

    def __init__(self, key: str, rule: Rule | None = None, legal: Sequence[Move] = (), /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.rule = rule
        self.legal = tuple(legal)
        self.values: Mapping[str, object] = values

    @classmethod
    def of(cls, cause: "Refusal | OriflammeError", legal: Sequence[Move] = ()) -> Self:
        return cls(cause.key, cause.rule, legal or getattr(cause, "legal", ()), **cause.values)

    @property
    def rules(self) -> Rules:
        return given if isinstance(given := self.values.get("rules"), Rules) else STANDARD

    def __str__(self) -> str:
        return self._told(None, self._cause(None, _HIDDEN), with_hand=False)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the message, without the package's own frames."""
        return [*own_lines(self), f"{type(self).__name__}: {self}"]

    def _cause(self, lang: str | None, masked: Sequence[str]) -> str:
        values = {key: MASK if key in masked else value for key, value in self.values.items()}
        guesses = self.values.get("nearest") and "nearest" not in masked
        guess = [say("error.nearest", lang, **values)] if guesses else []
        return " ".join([say(f"error.{self.key}", lang, **values), *guess])

    def _told(self, lang: str | None, cause: str, *, with_hand: bool) -> str:
        parts = [cause]
        if self.rule is not None:
            parts.append(say("error.rule", lang, rule=str(self.rule), text=rule_words(self.rule, self.rules, lang)))
        if self.legal:
            parts.append(_legal(self.legal, lang, with_hand))
        return " ".join(parts)

    def cause(self, lang: str | None = None, *, public: bool = False) -> str:
        """What is wrong. If `public`, whatever may name a hidden card is left out."""
        return self._cause(lang, _SECRET if public else ())

    def text(self, lang: str | None = None, *, public: bool = False) -> str:
        """The whole message. For a placement it lists the mover's hand, unless that is another's move or `public`."""
        return self._told(lang, self.cause(lang, public=public), with_hand=not public)


class IllegalMove(OriflammeError):
    """A move that can be read, but that the rules forbid here.

    >>> try:
    ...     ori.Game.new(["Ann", "Bo", "Cy"]).play("wait")
    ... except ori.IllegalMove as error:
    ...     print(error.rule)
    place
    """


class RecordError(OriflammeError):
    """A faulty record, with its `file` and `line`. `partial` is the game up to that line, if its header could be read.

    >>> try:
    ...     ori.loads("players: Ann, Bo, Cy\\nAnn: place Heir\\nBo: dance")
    ... except ori.RecordError as error:
    ...     print(error.line, error.partial.to_move)
    3 Bo
    """

    file: str = ""
    line: int | None = None
    source: str = ""  # The faulty line.
    partial: Any = None
    # The line and the cause as a whole room may see them. The reader fills them in.
    public_source: str = ""
    public_cause: OriflammeError | None = None

    def __str__(self) -> str:
        return self.text(public=True)

    def cause(self, lang: str | None = None, *, public: bool = False) -> str:
        return self.public_cause.cause(lang) if public and self.public_cause else super().cause(lang, public=public)

    def text(self, lang: str | None = None, *, public: bool = False) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(say("error.line", lang, line=self.line))
        cause = super().text(lang, public=public)
        return f"{', '.join(place)}: {cause}" if place else cause


def _legal(moves: Sequence[Move], lang: str | None, with_hand: bool) -> str:
    forms = [str(move) for move in dict.fromkeys(move.unnamed for move in moves)]
    cards = [str(card) for card in dict.fromkeys(move.card for move in moves) if card is not Card.UNKNOWN]
    if cards and with_hand:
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


def set_language(lang: str) -> None:
    """Choose the language of everything that is not given one: "en" or "fi".

    >>> ori.set_language("fi")
    >>> ori.example("games/three-players").players[0]
    'Punainen'
    """
    use_language(language(lang))
