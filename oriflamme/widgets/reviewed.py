"""The widgets that can end in a review, and so have a place for its chart below the window."""

from ..bots.advice import check_seed
from .apps import Source, game_of
from .figures import Canvas, Stored
from .opening import Opener
from .playing import Lobby
from .reviewing import Report, WhoWereYou
from .window import Window, not_live


class _WithChart(Stored):
    def __init__(self, lang: str | None) -> None:
        self.window, self.canvas = Window(lang), Canvas()
        super().__init__([self.window, self.canvas])
        self._shown: object = None
        self.window.observe(self._update, "scene")

    def _update(self, _: object) -> None:
        screen = self.window.screen
        wanted = (screen, screen.seat) if isinstance(screen, Report) else None
        if wanted != self._shown:
            self._shown = wanted
            self.canvas.show(wanted[0].figure() if wanted else None)

    def stored(self) -> str:
        return not_live(self.window.lang) + self.window.screen.stored()


class Play(_WithChart):
    """Play a whole game against bots. It is saved in `my-games/` as it goes. Without a seed, each deal is new."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self.window.show(Lobby(self.window, None if seed is None else check_seed(seed)))


class Review(_WithChart):
    """Review one player's decisions in a game. Without a game it offers a file picker."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        window = self.window
        opener: Opener = Opener(
            window, lambda opened, _: window.show(WhoWereYou(window, opened, opener)), "review.heading"
        )
        window.show(opener if game is None else WhoWereYou(window, game_of(game), None))
