"""A date, as people write one."""

import re
from contextlib import suppress
from datetime import date

from ..text import LANGUAGES, OriflammeError, say
from .spelling import loose

_TIME = re.compile(r"(?:,? (?:at |klo )?|(?<=\d)t)\d\d?[:.]\d\d(?:[:.]\d+)*(?: ?[ap]m)?(?:z|[-+][\d:]+)?$")


def _month(word: str) -> int:
    """By its name in any language, whole or cut to three letters or more. 0 if it is none."""
    names = (enumerate(say("typed.months", lang).split(), 1) for lang in LANGUAGES)
    return next((n for months in names for n, name in months if len(word) >= 3 and name.startswith(word)), 0)


def _readings(text: str) -> list[tuple[str, str | int, str]]:
    """Each way to take it as a year, a month and a day. A weekday and a time are passed over."""
    text = _TIME.sub("", text) if re.search(r"\d{4}", _TIME.sub("", text)) else text
    numbers = re.findall(r"\d+", text)
    if month := next(filter(None, map(_month, re.findall(r"[^\W\d]+", text))), 0):
        day, year = sorted(numbers, key=len) if len(numbers) == 2 else ("", "")
        return [(year, month, day)]
    if len(numbers) != 3:
        return []
    first, second, last = numbers
    if len(first) == 4:
        return [(first, second, last)]
    return [(last, second, first), *([] if re.search(r"\d\.", text) else [(last, first, second)])]


def read_date(text: str) -> date:
    """With dots, the day comes first. With slashes or dashes, it is whichever of the two can be.

    >>> {read_date(text) for text in ("2026-12-24", "24.12.2026", "12/24/2026", "Thursday, 24 Dec 2026 at 19:30")}
    {datetime.date(2026, 12, 24)}
    """
    days = set()
    for year, month, day in _readings(loose(text[:80])):
        with suppress(ValueError, OverflowError):
            days |= {date(int(year), int(month), int(day))} if re.fullmatch(r"(19|2[01])\d\d", year) else set()
    if len(days) != 1:
        raise OriflammeError("date-ambiguous" if days else "form-date", typed=text[:80], days=sorted(map(str, days)))
    return days.pop()
