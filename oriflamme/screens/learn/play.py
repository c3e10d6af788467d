"""A whole game against bots."""

from contextlib import suppress
from dataclasses import replace

from ...drawing import picture
from ...drawing.film import Frame
from ...drawing.markup import block, element, escape, paragraph
from ...engine.chance import stream
from ...engine.names import Rule
from ...game import Game, loads
from ...records import shipped
from ...records.record import GUIDED
from ...sitting.logbook import logbook_of
from ...sitting.saving import Autosaver, is_autosave
from ...sitting.solo import Bots, Solo
from ...text import OriflammeError
from ..controls import Handler
from ..keeping import autosave_status
from ..opening import OpenScreen
from ..stage import Stage
from ..study.review import ReviewScreen
from . import guide
from .solo import SoloScreen

KIND = "play"  # What its files are called.
LEVELS = ("beginner", "thumb", "instinct", "master")  # Bots, the weakest first. Only the last is compiled.


def _is_guided(game: Game) -> bool:
    return any(note.text == GUIDED for note in game.record.notes)


class LobbyScreen(OpenScreen):
    """The first deal is the `seed`'s. The seed is never sent to the page, since it tells every hand."""

    kind = KIND

    def __init__(self, stage: Stage, seed: int) -> None:
        super().__init__(stage, lambda game, name: stage.show(PlayScreen(self, game, name)), "play.heading")
        self.seed = seed

    def _wants_guide(self) -> bool:
        """Yes, until the last game was played to its end or without one."""
        store = self.stage.host.store
        for name in (name for name in store.records() if is_autosave(name, KIND)):
            with suppress(OriflammeError):
                last = loads(store.read(name))
                return not last.winners and _is_guided(last)
        return True

    def form(self) -> str:
        guides = {"yes": self.say("play.guided"), "no": self.say("play.unguided")}
        new = block(
            "buttons",
            self.select("play.opponents", "opponents", {n: n for n in "234"}),
            self.select("play.level", "level", {level: self.say(f"play.{level}") for level in LEVELS}),
            self.select("play.guide", "guided", guides, "yes" if self._wants_guide() else "no"),
            self.button("play.start", self.start, main=True),
        )
        return block("box", new) + paragraph(self.say("play.resume"), "prompt") + super().form()

    def start(self) -> None:
        fields = self.stage.click.fields
        names = shipped.colour_names(int(fields["opponents"]) + 1, self.lang)
        guided = fields["guided"] == "yes"
        you = 0 if guided else stream(self.seed, 1) % len(names)
        game = Game.new(names[-you:] + names[:-you], self.seed)
        bots = tuple((player, fields["level"]) for player in range(len(names)) if player != you)
        game = Game(replace(game.record, bots=bots, seed=self.seed))
        self.seed = stream(self.seed, 2)
        screen = PlayScreen(self, game.with_note(GUIDED) if guided else game)
        screen.solo.go(0, autoplay=True)
        self.stage.show(screen)


class PlayScreen(SoloScreen):
    leave_label = "tool.quit"

    def __init__(self, lobby: LobbyScreen, game: Game, opened: str = "") -> None:
        bots = Bots(game)
        self.saver = Autosaver(lobby.stage.host.store, KIND, opened, game, lobby.source)
        solo = Solo(game, self.saver, bots, bots.player)
        solo.remember(solo.game.record.history.steps[step].entries for step in solo.own_moves())
        super().__init__(lobby.stage, solo, lobby)
        self.guided = _is_guided(game)
        # Read once, so that what is learnt on another page moves no pause in this game.
        self.known = guide.known_rules(logbook_of(lobby.stage.host.store).read(), self.lang) if self.guided else set()

    def extras(self) -> dict[str, Handler]:
        tools = {"hint": self.hint, "read": self.read, "rules": self.rules, "hand-out": self.hand_out}
        return {f"tool.{name}": handler for name, handler in tools.items()}

    def top(self) -> str:
        you = self.say("play.you", player=self.solo.game.players[self.solo.player])
        return paragraph(f"{you} {autosave_status(self.saver, self.lang)}")

    def _guide(self, rule: Rule) -> str:
        name = element("b", escape(picture.rule_name(rule, self.lang)))
        return element("p", name, ": ", escape(self.say(f"rule.{rule}.text")), data_guide=rule)

    def frames(self) -> list[Frame]:
        frames = super().frames()
        views = [frame.view for frame in frames] if self.guided else []
        for step, new in enumerate(guide.recitals(views, self.solo.player, self.known, self.lang)):
            if new:
                frame = frames[step]
                frames[step] = frame._replace(notes=frame.notes + block("box", *map(self._guide, new)), pause=True)
        return frames

    def verdict(self) -> str:
        winners, player = self.solo.game.view().winners, self.solo.player
        key = "play.lost" if player not in winners else "play.won" if len(winners) == 1 else "play.shared"
        buttons = self.button("play.review", self.review, main=True), self.button("play.another", self.leave)
        return block(
            "good" if player in winners else "box", paragraph(self.say(key), "prompt"), block("buttons", *buttons)
        )

    def review(self) -> None:
        self.stage.show(ReviewScreen(self.stage, self.solo.game, self.solo.player, self, self.solo.seat))
