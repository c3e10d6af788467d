"""English for a player who is called You or Me, whose name takes other verbs and no `'s`."""

import re
from collections.abc import Mapping

# As a subject, before a noun, and alone.
_PRONOUNS = {"you": ("You", "Your", "Yours"), "me": ("I", "My", "Mine"), "i": ("I", "My", "Mine")}
_IRREGULAR = {"has": "have", "doesn't": "don't", "was": "were", "must": "must", "would": "would", "can": "can"}
_IRREGULAR |= {"can't": "can't", "shied": "shied"}
_NAME = re.compile(r"(does )?\{(player|victim|other|owner|first|winners)\}(?:('s)( ?)| ([a-z']+))?")


def agreeing(template: str, values: Mapping[str, object]) -> str:
    """The template with such a name written in, and the word after it in agreement.

    >>> agreeing("{player} waits, so {player}'s card gains 1.", {"player": "You"})
    'You wait, so Your card gains 1.'
    """

    def reworded(found: re.Match[str]) -> str:
        asks, field, owns, before_noun, word = found.groups("")
        name = values.get(field)
        name = name[0] if isinstance(name, list) and len(name) == 1 else name
        if not isinstance(name, str) or name.lower() not in _PRONOUNS:
            return found[0]
        subject, possessive, alone = _PRONOUNS[name.lower()]
        if owns:
            return asks + (f"{possessive} " if before_noun else alone)
        if asks:
            return f"do {subject} {word}"
        verb = _IRREGULAR.get(word, word[:-1] if word.endswith("s") else "")
        return f"{subject} {verb}" if verb else found[0]

    return _NAME.sub(reworded, template)
