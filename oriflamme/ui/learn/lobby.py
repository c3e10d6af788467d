"""Before a game: who sits where, and the games that can be resumed."""

from contextlib import suppress
from functools import partial

from ...drawing.markup import block, paragraph
from ...engine.chance import stream
from ...engine.names import MAX_PLAYERS, MIN_PLAYERS
from ...game import Game, loads
from ...records import shipped, words
from ...records.record import GUIDED
from ...records.rules import Rules
from ...session.saving import is_autosave
from ...session.seating import Seating, deal, rotated, seating_of
from ...text import OriflammeError
from ...text.catalogue import level_name
from ..file_picker import OpenScreen
from ..rules_form import rules_form
from ..screen import Controller, Screen
from .play import KIND, PlayScreen, is_guided
from .together import TogetherScreen

LEVELS = ("beginner", "thumb", "instinct", "master")  # Bots, the weakest first. Only the last is compiled.


class LobbyScreen(OpenScreen):
    """The first deal is the `seed`'s. The seed is never sent to the page, since it tells every hand."""

    kind = KIND

    def __init__(
        self, controller: Controller, seed: int, rules: Rules, back: Screen | None = None, opponents: int = 2
    ) -> None:
        super().__init__(controller, self._resume, "play.heading", back=back)
        self.seed, self.rules = seed, rules
        self.bots: list[str | None] = [None, *[LEVELS[0]] * opponents]  # By seat.

    def _board(self, game: Game, name: str = "", *, waits_to_save: bool = False) -> PlayScreen:
        kind = TogetherScreen if len(game.record.people) > 1 else PlayScreen
        return kind(self, game, name, self.deal_next, waits_to_save=waits_to_save)

    def _resume(self, game: Game, name: str) -> None:
        self.controller.show(self._board(game, name))

    def dealt(self, seating: Seating, rules: Rules, *, guided: bool = False, waits_to_save: bool = False) -> PlayScreen:
        game = deal(seating, self.seed, rules)
        self.seed = stream(self.seed, 2)
        return self._board(game.with_note(GUIDED) if guided else game, waits_to_save=waits_to_save)

    def _begin(self, screen: PlayScreen) -> None:
        screen.solo.go(0, autoplay=True)
        self.controller.show(screen)

    def deal_next(self, last: Game) -> None:
        """At the same table and by the same rules. A lone person gets another seat, and friends keep their colours."""
        self._begin(self.dealt(rotated(seating_of(last), int(len(last.record.people) == 1)), last.rules))

    def _last_game(self) -> Game | None:
        store = self.controller.host.store
        for name in (name for name in store.records() if is_autosave(name, KIND)):
            with suppress(OriflammeError):
                return loads(store.read(name))
        return None

    # The form

    def _choose(self, rules: Rules) -> None:
        self.rules = rules

    def _count(self, seats: int) -> None:
        """A new seat gets the last one's level."""
        self.bots = [*self.bots, *[self.bots[-1] or LEVELS[0]] * MAX_PLAYERS][:seats]

    def _seat(self, seat: int, colour: str) -> str:
        controls, label = self.controller.controls, self.say("play.seat", n=seat + 1)
        levels = {level: f"{level_name(level, self.lang)}: {self.say(f'play.{level}')}" for level in LEVELS}
        kinds: dict[str | None, str] = {None: self.say("play.person")} | levels
        who = controls.select(label, f"seat{seat + 1}", kinds, self.bots[seat], partial(self.bots.__setitem__, seat))
        if self.bots[seat]:
            return block("seat", who)
        return block(
            "seat", who, self.field("play.name", f"name{seat + 1}", placeholder=colour, size=12, data_enter="start")
        )

    def _again(self, last: Game | None, *, main: bool) -> str:
        """The last table, unless it is the usual one."""
        if last is None or seating_of(last) == self._usual():
            return ""
        seats = seating_of(last).items()
        players = [f"{name} ({level_name(bot, self.lang)})" if bot else name for name, bot in seats]
        words = paragraph(self.say("play.last-table", players=players))
        return block("box", block("buttons", words, self.button("play.again", self.again, main=main)))

    def _usual(self) -> Seating:
        return dict(zip(shipped.colour_names(MIN_PLAYERS, self.lang), [None, LEVELS[0], LEVELS[0]], strict=True))

    def form(self) -> str:
        last, waiting = self._last_game(), self.waiting_game()
        is_untouched = self.bots == list(self._usual().values())
        again = self._again(last, main=is_untouched and not waiting)
        # Yes, until the last game was played to its end or without one.
        wants_guide = last is None or (not last.winners and is_guided(last))
        guides = {"yes": self.say("play.guided"), "no": self.say("play.unguided")}
        counts = {n: str(n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        colours = shipped.colour_names(len(self.bots), self.lang)
        new = block(
            "box",
            block(
                "buttons",
                self.select("play.seats", "seats", counts, len(self.bots), self._count),
                self.select("play.guide", "guided", guides, "yes" if wants_guide else "no"),
            ),
            *(self._seat(seat, colour) for seat, colour in enumerate(colours)),
            block("buttons", self.button("play.start", self.start, main=not waiting and not (again and is_untouched))),
            rules_form(self, self.rules, self._choose, self.say("house.untrained")),
        )
        return waiting + again + new + paragraph(self.say("play.resume"), "prompt") + super().form()

    def again(self) -> None:
        if last := self._last_game():
            self.deal_next(last)

    def _names(self) -> tuple[str, ...]:
        """A seat with no name typed is called by a colour that nobody has taken."""
        fields = self.controller.click.fields
        typed = ["" if bot else fields.get(f"name{seat}", "").strip() for seat, bot in enumerate(self.bots, 1)]
        colours = shipped.colour_names(MAX_PLAYERS, self.lang)
        taken = {name.casefold() for name in typed}
        own = [
            name or ("" if colour.casefold() in taken else colour) for name, colour in zip(typed, colours, strict=False)
        ]
        spare = (colour for colour in colours if colour not in own and colour.casefold() not in taken)
        return words.player_names(name or next(spare) for name in own)

    def start(self) -> None:
        """With a guide a person starts, and otherwise anyone may."""
        seating = dict(zip(self._names(), self.bots, strict=True))
        guided = self.controller.click.fields["guided"] == "yes" and None in self.bots
        first = self.bots.index(None) if guided else -stream(self.seed, 1) % len(seating)
        self._begin(self.dealt(rotated(seating, first), self.rules, guided=guided))
