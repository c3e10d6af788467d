"""A whole game against bots."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..bots import players
from ..drawing import picture
from ..drawing.film import Frame
from ..drawing.markup import block, element, escape, paragraph, select
from ..engine import turns
from ..engine.chance import stream
from ..engine.moves import Move
from ..engine.names import Action, Rule
from ..engine.view import View
from ..game import Game
from ..records import shipped
from ..text import OriflammeError
from ..text.narration import rules_of
from . import reviewing
from .opening import Opener
from .saving import FOLDER, Autosave, dated_path
from .solo import Solo
from .window import Click, Window

LEVELS = {"easy": "random", "medium": "greedy", "hard": "search:1000"}
_DECISION_RULES = {
    Action.FRONT: Rule.PLACE,
    Action.STACK: Rule.STACK,
    Action.WAIT: Rule.WAIT,
    Action.REVEAL: Rule.REVEAL,
}


class Lobby(Opener):
    """With a `seed`, the first deal is that seed's. The seed is never sent to the page, since it tells every hand."""

    examples = ()

    def __init__(self, window: Window, seed: int | None) -> None:
        super().__init__(window, self._resume, "play.heading")
        self.seed = secrets.randbelow(10**9) if seed is None else seed

    def form(self) -> str:
        guides = {"yes": self.say("play.guided"), "no": self.say("play.unguided")}
        new = block(
            "buttons",
            select(self.say("play.opponents"), "opponents", {n: n for n in "234"}),
            select(self.say("play.level"), "level", {level: self.say(f"play.{level}") for level in LEVELS}),
            select(self.say("play.guide"), "guided", guides, "no" if any(FOLDER.glob("play-*.ori")) else "yes"),
            self.button("play.start", "start", main=True),
        )
        return block("box", new) + paragraph(self.say("play.resume"), "prompt") + super().form()

    def on_start(self, click: Click) -> None:
        names = shipped.colour_names(int(click.fields["opponents"]) + 1, self.lang)
        guided = click.fields["guided"] == "yes"
        you = 0 if guided else stream(self.seed, 1) % len(names)
        game = Game.new(names[-you:] + names[:-you], self.seed)
        bots = tuple((player, LEVELS[click.fields["level"]]) for player in range(len(names)) if player != you)
        game = Game(replace(game.record, bots=bots, seed=self.seed))
        self.seed = stream(self.seed, 2)
        self.window.show(Match(self.window, game, Autosave(dated_path("play")), self, guided), play=True)

    def _resume(self, game: Game, path: Path | None) -> None:
        saver = Autosave(path, game) if path else Autosave(dated_path("play"))
        self.window.show(Match(self.window, game, saver, self, guided=False), -1)


class Match(Solo):
    desk: Sequence[str] = ("hint", "rules", "hand-out")
    back_label = "tool.quit"

    def __init__(self, window: Window, game: Game, saver: Autosave, lobby: Lobby, guided: bool) -> None:
        self.bots = dict(game.record.bots)
        people = [player for player in range(len(game.players)) if player not in self.bots]
        view = game.view("all")
        dealt = all(map(view.knows_hand, range(len(view.players))))
        if len(people) != 1 or not dealt or any(card.possible for stack in view.row for card in stack):
            raise OriflammeError("not-a-match")
        super().__init__(window, game, people[0])
        self.back = self.lobby = lobby
        self.saver, self.guided = saver, guided
        self.recorded = self.game = self.reply(game)
        saver.save(self.game)

    def reply(self, game: Game) -> Game:
        while (mover := turns.to_move(game.record.history.state)) in self.bots:
            seed = stream(game.record.seed or 0, 3 + len(game.record.history.entries))
            game = game.play(players.choose(self.bots[mover], game.view(mover), seed))
        return game

    def commit(self, move: Move) -> None:
        super().commit(move)
        self.saver.save(self.game)

    def _own_moves(self) -> list[int]:
        steps = self.game.record.history.steps
        return [step.entries for step in steps if step.move and step.mover == self.player]

    def line_tools(self) -> str:
        return self.button("tool.undo", "undo", disabled=not self._own_moves())

    def on_undo(self, click: Click) -> None:
        """Take back the player's last move, and the bots' answers to it."""
        if moves := self._own_moves():
            self.forget()
            self.game = Game(self.game.record.until(moves[-1] - 1))
            self.window.go(-1)
            self.saver.save(self.game)

    def top(self) -> str:
        return paragraph(self.say("play.you", player=self.game.players[self.player], path=self.saver.path.as_posix()))

    def _rules_at(self, view: View) -> list[Rule]:
        """The rules behind a step, and those behind the choice that the player then has."""
        choices = [_DECISION_RULES.get(move.action) for move in view.legal_moves] if view.to_move == self.player else []
        return list(dict.fromkeys([*rules_of(view), *(rule for rule in choices if rule is not None)]))

    def frames(self) -> list[Frame]:
        frames = super().frames()
        met: set[Rule] = set()
        for step, frame in enumerate(frames if self.guided else ()):
            if new := [rule for rule in self._rules_at(frame.view) if rule not in met]:
                met.update(new)
                lessons = (
                    element(
                        "p",
                        element("b", escape(picture.rule_name(rule, self.lang))),
                        ": ",
                        escape(self.say(f"rule.{rule}.text")),
                        data_guide=rule,
                    )
                    for rule in new
                )
                frames[step] = frame._replace(options=frame.options + block("box", *lessons), pause=True)
        return frames

    def verdict(self) -> str:
        winners = self.game.view().winners
        key = "play.lost" if self.player not in winners else "play.won" if len(winners) == 1 else "play.shared"
        buttons = block("buttons", self.button("play.review", "review", main=True), self.button("play.another", "back"))
        return block("good" if self.player in winners else "box", paragraph(self.say(key), "prompt"), buttons)

    def on_review(self, click: Click) -> None:
        if self.is_over():
            reviewing.begin(self.window, self.game, self.player, self.lobby, self.seat)
