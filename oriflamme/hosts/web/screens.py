"""The screens that only a browser has: the user's own games, and a game that came in a link."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from ...drawing.markup import block, paragraph
from ...drawing.pages import what_it_holds
from ...game import Game
from ...records import sharing
from ...screens.board import BoardScreen
from ...screens.handouts import file_stem
from ...screens.openers import Opener
from ...screens.opening import OpenScreen
from ...screens.screen import Screen
from ...screens.stage import Stage
from ...sitting import consent
from ...sitting.saving import Saver, free_names
from ...sitting.sitting import Sitting
from ...text import OriflammeError
from .shelf import Shelf


class GamesScreen(OpenScreen):
    """It stands in for a folder: a record can be opened, downloaded or deleted, and one that is uploaded is kept."""

    watches = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, self._open)
        assert isinstance(stage.host.store, Shelf)
        self.shelf = stage.host.store

    def top(self) -> str:
        return ""

    def for_chosen(self) -> str:
        return self.button("site.download", self.download) + self.button("site.delete", self.delete)

    def _open(self, game: Game, name: str) -> None:
        board = BoardScreen(self.stage, Sitting(game, Saver(self.shelf)), self)
        self.stage.show(board)
        if not name:
            board.notice = paragraph(self.say("site.added", path=self._keep(game)), "box")

    def _keep(self, game: Game) -> str:
        content = game.dumps().encode()
        name = next((name for name in self.shelf.records() if self.shelf.read(name) == content), "")
        if not name:
            name = next(free_names(self.shelf, file_stem(game)))
            self.shelf.write(name, content, overwrite=False)
        return name

    def download(self) -> None:
        name = self.stage.click.fields["path"]
        self.stage.host.download(PurePosixPath(name).name, "text/plain", self.shelf.read(name).decode())

    def delete(self) -> None:
        name = self.stage.click.fields["path"]
        raise consent.ask("site.delete-question", "site.delete", partial(self.shelf.remove, name), path=name)


class _BadLinkScreen(Screen):
    def __init__(self, stage: Stage, error: OriflammeError) -> None:
        super().__init__(stage)
        self.error = error

    def form(self) -> str:
        return block("bad", paragraph(self.error.cause(self.lang)))


class _SharedScreen(BoardScreen):
    """It says what the link holds, whichever view is on show."""

    def __init__(self, stage: Stage, shared: sharing.Shared) -> None:
        super().__init__(stage, Sitting(Game(shared.record), Saver(stage.host.store), shared.seat, shared.step))
        self.holds = what_it_holds(self.sitting.game.players, shared.seat, self.lang)

    def top(self) -> str:
        return super().top() + paragraph(self.holds, "small")


def shared(packed: str) -> Opener:
    def first(stage: Stage) -> Screen:
        try:
            return _SharedScreen(stage, sharing.unpack(packed))
        except OriflammeError as error:
            return _BadLinkScreen(stage, error)

    return first


BY_WIDGET: dict[str, Callable[..., Opener]] = {"Games": lambda: GamesScreen, "Shared": shared}
