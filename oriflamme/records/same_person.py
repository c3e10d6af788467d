"""Which names are one person's."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations

from ..text import OriflammeError
from . import words
from .spelling import fold, is_unseen, loose, matches


def people(tables: Iterable[Sequence[str]]) -> dict[str, str]:
    """Each name's usual spelling. Names that look alike are one person's, unless they have shared a table.

    >>> people([["Ann", "Bo"], ["ann", "O'Brien"], ["Ann", "O’Brien"]])
    {'Ann': 'Ann', 'ann': 'Ann', 'Bo': 'Bo', "O'Brien": "O'Brien", 'O’Brien': "O'Brien"}
    """
    uses, twins = Counter[str](), set[str]()
    for table in tables:
        uses.update(table)
        twins |= {look for look, count in Counter(map(loose, table)).items() if count > 1}
    spellings = defaultdict(list)
    for name in uses:
        spellings[fold(name) if loose(name) in twins else loose(name)].append(name)

    def merit(name: str) -> tuple[bool, bool, int]:
        return not any(map(is_unseen, name)), not name.islower(), uses[name]

    return {name: max(names, key=merit) for names in spellings.values() for name in names}


def merged(tables: Sequence[Sequence[str]], same: Mapping[str, str]) -> dict[str, str]:
    """`people`, where each name of `same` stands for another, which may be new."""
    names = people(tables)
    for old, new in same.items():
        gone, (new,) = words.pick(old, names, "player"), words.player_names([new])
        kept = next((names[name] for name in matches(new, names) if names[name] != gone), new)
        names = {name: kept if person == gone else person for name, person in names.items()}
    for table in tables:
        for pair in (pair for pair in combinations(table, 2) if names[pair[0]] == names[pair[1]]):
            raise OriflammeError("same-table", names=pair)
    return names


def _are_alike(one: str, other: str) -> bool:
    """Is one a slip for the other, or that with a part added? Names that are numbered apart are meant so."""
    bare = (unicodedata.normalize("NFKD", loose(name)) for name in (one, other))
    short, long = sorted(
        (re.findall(r"\w+", "".join(c for c in n if not unicodedata.combining(c))) for n in bare), key=len
    )
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) or not short:
        return False
    a, b = "".join(short), "".join(long)
    is_slip = SequenceMatcher(None, a, b).ratio() >= 0.75 or (len(a) > 3 and sorted(a) == sorted(b))
    return is_slip or (short[0] == long[0] and all(x[0] == y[0] for x, y in zip(short, long, strict=False)))


def lookalikes(tables: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """Pairs of names that may be one person's, the rarer first. Those that have shared a table aren't.

    >>> lookalikes([["Anna", "Bo", "Väinö"], ["Anna K", "Vaino", "Bo"], ["Anna", "Anne", "Väinö"]])
    [('Anna K', 'Anna'), ('Vaino', 'Väinö')]
    """
    uses, met = Counter[str](), set[frozenset[str]]()
    for table in tables:
        uses.update(table)
        met.update(map(frozenset, combinations(table, 2)))
    pairs = combinations([name for name, _ in uses.most_common()], 2)
    return [(rare, usual) for usual, rare in pairs if frozenset((usual, rare)) not in met and _are_alike(usual, rare)]
