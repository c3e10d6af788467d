"""Undo and redo, for anything that never changes in place."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Timeline(Generic[T]):
    """
    >>> line = Timeline("a")
    >>> line.change("b")
    >>> line.undo()
    >>> line.now, line.future
    ('a', ['b'])
    """

    def __init__(self, now: T, past: Iterable[T] = ()) -> None:
        self.now = now
        self.past = list(past)
        self.future: list[T] = []

    def change(self, new: T) -> None:
        if new != self.now:
            self.past.append(self.now)
            self.now, self.future = new, []

    def undo(self) -> None:
        self.future.append(self.now)
        self.now = self.past.pop()

    def redo(self) -> None:
        self.past.append(self.now)
        self.now = self.future.pop()

    def revise(self, edit: Callable[[T], T]) -> None:
        """Make an edit at all times at once, so that neither undo nor redo takes it away."""
        self.past, self.now, self.future = list(map(edit, self.past)), edit(self.now), list(map(edit, self.future))
