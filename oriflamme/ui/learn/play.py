"""A whole game against bots, with or without a guide."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from ...course import outline, questions
from ...course.goal_tasks import LEARNER
from ...course.progress import Achieved, progress_of
from ...drawing import picture
from ...drawing.frames import Frame
from ...drawing.markup import block, element, paragraph
from ...engine.chance import stream
from ...engine.names import Action, Rule
from ...engine.rules import STANDARD
from ...engine.view import View
from ...game import Game, example, loads
from ...records import shipped
from ...records.record import GUIDED
from ...records.rules import Rules
from ...session.saving import Autosaver, is_autosave
from ...session.solo import Bots, Solo
from ...text import OriflammeError
from ...text.catalogue import level_name, rule_words
from ...text.narration import rules_of
from ..analyse.review import ReviewScreen
from ..dialogs import tools
from ..dialogs.notes_and_saving import autosave_status
from ..file_picker import OpenScreen
from ..rules_form import rules_form
from ..screen import Controller, Screen
from .exercise import SoloScreen

ROOM = 220  # The letters that fit beside a step's choices. A longer rule is recited alone, at a step with none.
_DECISION_RULES = {
    Action.FRONT: Rule.PLACE,
    Action.STACK: Rule.STACK,
    Action.WAIT: Rule.WAIT,
    Action.REVEAL: Rule.REVEAL,
}


def known_rules(achieved: Achieved, lang: str) -> set[Rule]:
    """Those of the tasks met, those last answered rightly, and those that a finished lesson shows and none tests."""
    lessons = outline.lessons(lang).values()
    tested = {*questions.RULES, *(rule for lesson in lessons for part in lesson.parts for rule in part.rules)}
    parts = (part for lesson in lessons if lesson.is_finished(achieved.done) for part in lesson.parts)
    games = [example(part.record, lang) for part in parts if part.record]
    shown = {rule for game in games for step in range(game.steps) for rule in rules_of(game.view(LEARNER, step))}
    return shown - tested | {rule for rule in Rule if str(rule) in achieved.known or achieved.streaks.get(str(rule))}


def _rules_at(view: View, player: int) -> list[Rule]:
    """The rules behind the choice that the player has at a step, and those behind the step."""
    actions = [move.action for move in view.legal_moves] if view.to_move == player else []
    return [*(rule for action, rule in _DECISION_RULES.items() if action in actions), *rules_of(view)]


def recitals(views: Iterable[View], player: int, known: set[Rule], lang: str) -> Iterator[list[Rule]]:
    """The rules to recite at each step. Each is recited once: as it first comes up, or as soon as there is room."""
    told = set(known)
    waiting: list[Rule] = []
    for view in views:
        waiting = [rule for rule in dict.fromkeys(chain(_rules_at(view, player), waiting)) if rule not in told]
        recital: list[Rule] = []
        for rule in waiting:
            fits = sum(len(rule_words(each, view.rules, lang)) for each in (*recital, rule)) <= ROOM
            if fits or not (recital or view.to_move == player):
                recital.append(rule)
        told.update(recital)
        yield recital


# A whole game against bots.


KIND = "play"  # What its files are called.
LEVELS = ("beginner", "thumb", "instinct", "master")  # Bots, the weakest first. Only the last is compiled.


def _is_guided(game: Game) -> bool:
    return any(note.text == GUIDED for note in game.record.notes)


class LobbyScreen(OpenScreen):
    """The first deal is the `seed`'s. The seed is never sent to the page, since it tells every hand."""

    kind = KIND

    def __init__(
        self, controller: Controller, seed: int, rules: Rules, back: Screen | None = None, opponents: int = 2
    ) -> None:
        super().__init__(controller, self._play, "play.heading", back=back)
        self.seed, self.rules, self.opponents = seed, rules, opponents

    def _play(self, game: Game, name: str) -> None:
        self.controller.show(PlayScreen(self, game, name))

    def _choose(self, rules: Rules) -> None:
        self.rules = rules

    def _wants_guide(self) -> bool:
        """Yes, until the last game was played to its end or without one."""
        store = self.controller.host.store
        for name in (name for name in store.records() if is_autosave(name, KIND)):
            with suppress(OriflammeError):
                last = loads(store.read(name))
                return not last.winners and _is_guided(last)
        return True

    def form(self) -> str:
        waiting = self.waiting_game()
        guides = {"yes": self.say("play.guided"), "no": self.say("play.unguided")}
        levels = {level: f"{level_name(level, self.lang)}: {self.say(f'play.{level}')}" for level in LEVELS}
        new = block(
            "buttons",
            self.select("play.opponents", "opponents", {n: str(n) for n in (2, 3, 4)}, self.opponents),
            self.select("play.level", "level", levels),
            self.select("play.guide", "guided", guides, "yes" if self._wants_guide() else "no"),
            self.button("play.start", self.start, main=not waiting),
        )
        rules = rules_form(self, self.rules, self._choose, self.say("house.untrained"))
        return waiting + block("box", new, rules) + paragraph(self.say("play.resume"), "prompt") + super().form()

    def start(self) -> None:
        fields = self.controller.click.fields
        names = shipped.colour_names(int(fields["opponents"]) + 1, self.lang)
        guided = fields["guided"] == "yes"
        you = 0 if guided else stream(self.seed, 1) % len(names)
        game = Game.new(names[-you:] + names[:-you], self.seed, rules=self.rules)
        bots = tuple((player, fields["level"]) for player in range(len(names)) if player != you)
        game = Game(replace(game.record, bots=bots, seed=self.seed))
        self.seed = stream(self.seed, 2)
        screen = PlayScreen(self, game.with_note(GUIDED) if guided else game)
        screen.solo.go(0, autoplay=True)
        self.controller.show(screen)


class PlayScreen(SoloScreen):
    leave_label = "tool.quit"

    def __init__(self, lobby: LobbyScreen, game: Game, opened: str = "") -> None:
        bots = Bots(game)
        self.saver = Autosaver(lobby.controller.host.store, KIND, opened, game, lobby.source)
        solo = Solo(game, self.saver, bots, bots.player)
        solo.remember(solo.game.record.history.steps[step].entries for step in solo.own_moves())
        super().__init__(
            lobby.controller, solo, lobby, tools.labelled(tools.hint, tools.read, tools.rules, tools.hand_out)
        )
        self.guided = _is_guided(game)
        # Read once, so that what is learnt on another page moves no pause in this game.
        self.known = known_rules(progress_of(lobby.controller.host.store).read(), self.lang) if self.guided else set()
        self.known -= {r for r in Rule if rule_words(r, game.rules, self.lang) != rule_words(r, STANDARD, self.lang)}

    def top(self) -> str:
        you = self.say("play.you", player=self.solo.game.players[self.solo.player])
        return block("title", self.heading(you), paragraph(autosave_status(self.saver, self.lang), "small"))

    def _guide(self, rule: Rule) -> str:
        name = element("b", picture.rule_name(rule, self.lang))
        return element("p", name, ": ", rule_words(rule, self.solo.game.rules, self.lang), data_guide=rule)

    def frames(self) -> list[Frame]:
        frames = super().frames()
        views = [frame.view for frame in frames] if self.guided else []
        for step, new in enumerate(recitals(views, self.solo.player, self.known, self.lang)):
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
        self.controller.show(ReviewScreen(self.controller, self.solo.game, self.solo.player, self, self.solo.seat))
