"""The screens that only a browser has: the user's own games, and a game that came in a link."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import PurePosixPath

from ...drawing.markup import block, paragraph
from ...drawing.pages import what_it_holds
from ...game import Game
from ...records import sharing
from ...screens.board import BoardScreen
from ...screens.handouts import RECORD_TYPE, file_stem
from ...screens.openers import Opener
from ...screens.opening import OpenScreen
from ...screens.screen import Screen
from ...screens.stage import Stage
from ...sitting import consent, logbook
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ...text import OriflammeError
from . import transfer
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

    def form(self) -> str:
        has_any = self.shelf.records() or self.shelf.exists(logbook.FILE)
        return super().form() + block("buttons", self.button("site.download-all", self.download_all) if has_any else "")

    def _open(self, game: Game, name: str) -> None:
        said = []
        if not name:
            stem = transfer.own_name(self.source) or file_stem(game)
            name = transfer.keep(self.shelf, stem, game.dumps())
            said = [self.say("site.added", path=name), self._renamed([name] if transfer.own_name(name) != stem else [])]
        self.stage.show(BoardScreen(self.stage, Sitting(game, Saver(self.shelf, name, game)), self))
        self.stage.screen.notice = paragraph(" ".join(said).strip(), "box")

    def _renamed(self, names: Sequence[str]) -> str:
        return self.say("site.renamed", files=names) if names else ""

    def upload(self, path: str) -> None:
        if not transfer.is_zip(self.stage.click.upload):
            super().upload(path)
            return
        self.fault, added = None, transfer.unpack(self.shelf, self.stage.click.upload)
        said = [self.say("site.added-all", n=len(added.games)), self._renamed(added.renamed)]
        said += [word(self.lang) or self.say("site.added-ticks") for word in added.words]
        said += [self.say("site.left-out", files=added.left_out)] if added.left_out else []
        self.notice = block("box", *map(paragraph, said))

    def download_all(self) -> None:
        packed = b64encode(transfer.pack(self.shelf)).decode()
        self.stage.host.download(f"oriflamme-{date.today()}.zip", "application/zip", packed)

    def download(self) -> None:
        name = self.stage.click.fields["path"]
        self.stage.host.download(PurePosixPath(name).name, RECORD_TYPE, self.shelf.read(name).decode())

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
