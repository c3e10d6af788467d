"""Numba's cache on disk, made safe to lose: whatever is wrong with it costs a compilation and nothing more."""

import hashlib
import pickle
from contextlib import suppress
from typing import Any

from numba.core import caching, serialize


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code may still load, and would then crash or play wrongly."""

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        data = serialize.dumps(super().reduce(result))
        return hashlib.sha256(data).digest(), data

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        digest, data = stored
        if hashlib.sha256(data).digest() != digest:
            raise ValueError("The cached code is damaged")
        return super().rebuild(context, pickle.loads(data))


class _Forgiving(caching.FunctionCache):  # type: ignore[misc]
    """Unpickling a damaged file can raise nearly anything, so every error counts as a miss."""

    _impl_class = _Checksummed

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()  # An empty index lets the entry be saved anew.
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def keep_on_disk(dispatcher: Any) -> None:
    """Do as Numba's `cache=True` does, if there is a folder to write in."""
    with suppress(RuntimeError, OSError):
        dispatcher._cache = _Forgiving(dispatcher.py_func)
