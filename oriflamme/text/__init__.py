"""Every sentence that the package shows, from one catalogue a language."""

from .catalogue import LANGUAGES, current_language, say
from .errors import IllegalMove, OriflammeError, RecordError, language, set_language

__all__ = [
    "LANGUAGES",
    "IllegalMove",
    "OriflammeError",
    "RecordError",
    "current_language",
    "language",
    "say",
    "set_language",
]
