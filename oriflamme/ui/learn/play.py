"""A whole game, with or without a guide."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain

from ...course import outline, questions
from ...course.goal_tasks import LEARNER
from ...course.progress import Achieved, progress_of
from ...drawing import picture
from ...drawing.frames import Frame
from ...drawing.markup import block, element, paragraph
from ...engine.names import Action, Rule
from ...engine.rules import STANDARD
from ...engine.view import TABLE, View
from ...game import Game, example
from ...records.record import GUIDED
from ...session.saving import Autosaver
from ...session.solo import Bots, Solo
from ...text.catalogue import rule_words
from ...text.narration import rules_of
from ..analyse.review import ReviewScreen
from ..dialogs import tools
from ..dialogs.notes_and_saving import autosave_status
from ..file_picker import OpenScreen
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


def _rules_at(view: View, people: Collection[int]) -> list[Rule]:
    """The rules behind the choice that a person has at a step, and those behind the step."""
    actions = [move.action for move in view.legal_moves] if view.to_move in people else []
    return [*(rule for action, rule in _DECISION_RULES.items() if action in actions), *rules_of(view)]


def recitals(views: Iterable[View], people: Collection[int], known: set[Rule], lang: str) -> Iterator[list[Rule]]:
    """The rules to recite at each step. Each is recited once: as it first comes up, or as soon as there is room."""
    told = set(known)
    waiting: list[Rule] = []
    for view in views:
        waiting = [rule for rule in dict.fromkeys(chain(_rules_at(view, people), waiting)) if rule not in told]
        recital: list[Rule] = []
        for rule in waiting:
            fits = sum(len(rule_words(each, view.rules, lang)) for each in (*recital, rule)) <= ROOM
            if fits or not (recital or view.to_move in people):
                recital.append(rule)
        told.update(recital)
        yield recital


KIND = "play"  # What its files are called.


def is_guided(game: Game) -> bool:
    return any(note.text == GUIDED for note in game.record.notes)


class PlayScreen(SoloScreen):
    """One person against bots. If it `waits_to_save`, there is no file until a person has moved."""

    leave_label = "tool.quit"

    def __init__(
        self, lobby: OpenScreen, game: Game, opened: str, deal_next: Callable[[Game], None], *, waits_to_save: bool
    ) -> None:
        bots = Bots(game)
        self.saver = Autosaver(lobby.controller.host.store, KIND, opened, game, lobby.source)
        if waits_to_save:
            self.saver.saved = [game := bots.answer(game)]
        solo = self.seated(game, bots)
        solo.remember(solo.game.record.history.steps[step].entries for step in solo.own_moves())
        super().__init__(
            lobby.controller, solo, lobby, tools.labelled(tools.hint, tools.read, tools.rules, tools.hand_out)
        )
        self.guided, self._deal_next = is_guided(game), deal_next
        # Read once, so that what is learnt on another page moves no pause in this game.
        self.known = self.known_rules() if self.guided else set()
        self.known -= {r for r in Rule if rule_words(r, game.rules, self.lang) != rule_words(r, STANDARD, self.lang)}

    def seated(self, game: Game, bots: Bots) -> Solo:
        return Solo(game, self.saver, bots, bots.people[0])

    def known_rules(self) -> set[Rule]:
        return known_rules(progress_of(self.controller.host.store).read(), self.lang)

    def title(self) -> str:
        return self.say("play.you", player=self.solo.game.players[self.solo.player])

    def top(self) -> str:
        return block("title", self.heading(self.title()), paragraph(autosave_status(self.saver, self.lang), "small"))

    def _guide(self, rule: Rule) -> str:
        name = element("b", picture.rule_name(rule, self.lang))
        return element("p", name, ": ", rule_words(rule, self.solo.game.rules, self.lang), data_guide=rule)

    def frames(self) -> list[Frame]:
        frames = super().frames()
        views = [frame.view for frame in frames] if self.guided else []
        for step, new in enumerate(recitals(views, self.solo.people, self.known, self.lang)):
            if new:
                frame = frames[step]
                frames[step] = frame._replace(notes=frame.notes + block("box", *map(self._guide, new)), pause=True)
        return frames

    def verdict(self) -> str:
        winners, player = self.solo.game.view().winners, self.solo.player
        key = "play.lost" if player not in winners else "play.won" if len(winners) == 1 else "play.shared"
        buttons = (
            self.button("play.review", partial(self.review, player), main=True),
            self.button("play.another", self.another),
        )
        return block(
            "good" if player in winners else "box", paragraph(self.say(key), "prompt"), block("buttons", *buttons)
        )

    def review(self, player: int) -> None:
        seat = TABLE if self.solo.public else player
        self.controller.show(ReviewScreen(self.controller, self.solo.game, player, self, seat))

    def another(self) -> None:
        self.solo.leave(partial(self._deal_next, self.solo.game))
