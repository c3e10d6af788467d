"""Stopping to ask before something that would show a secret, or lose or change work."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..text import say

Phrase = Callable[[str], str]
"""Words that have yet to be given their language."""


def phrase(key: str, /, **values: object) -> Phrase:
    return partial(say, key, **values)


class Answer(NamedTuple):
    label: Phrase
    then: Callable[[], object]


class NeedsConsent(Exception):
    """Nothing has been done. Whoever catches this puts the question, and calls the answer that is chosen, if any."""

    def __init__(self, question: Sequence[Phrase], *answers: Answer) -> None:
        super().__init__()
        self.question = question
        self.answers = answers


def ask(question: str, yes: str, then: Callable[[], object], /, **values: object) -> NeedsConsent:
    """A question with one answer beside no."""
    return NeedsConsent([phrase(question, **values)], Answer(phrase(yes), then))
