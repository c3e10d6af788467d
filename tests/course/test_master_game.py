"""The annotated game is one that `master` plays, it has real bluffs, and each note says what its step shows.

A note's facts are worked out here anew from a spectator's view, so no note can name a hidden card.
"""

import re
from dataclasses import dataclass

import pytest

import oriflamme as ori
from oriflamme import Card
from oriflamme.coach import beliefs
from oriflamme.course.drill import exhibition
from oriflamme.engine.names import EventKind
from oriflamme.engine.view import TABLE
from oriflamme.text import LANGUAGES, say
from oriflamme.text.catalogue import catalogue

pytestmark = pytest.mark.slow
REBUILD = "Run scripts/annotate_master.py"


@dataclass
class Moment:
    game: ori.Game
    step: int

    def __add__(self, steps):
        return Moment(self.game, self.step + steps)

    @property
    def view(self):
        return self.game.view(TABLE, self.step)

    def card(self, kind, role="card"):
        return self.view.cards[getattr(next(event for event in self.view.events if event.kind is kind), role)]

    def top(self, position):
        return self.view.row[position - 1][0]

    def name(self, card):
        return self.view.players[card.owner]

    def gain(self, card):
        return self.view.scores[card.owner] - (self + -1).view.scores[card.owner]

    def chances(self, card):
        return next(belief.chances for belief in beliefs.read(self.view) if belief.card.number == card.number)

    def percent(self, card, kind):
        return round(100 * self.chances(card).get(kind, 0) / beliefs.WHOLE)

    def notes(self):
        """Each note here, with the key of the sentence that it was made from."""
        english = ori.example("games/master", "en").record.notes_at(self.step, TABLE)
        sentences = {k: re.split(r"\{.*?\}", t) for k, t in catalogue("en").items() if k.startswith("bluff.")}
        patterns = {key: ".+".join(map(re.escape, parts)) for key, parts in sentences.items()}
        keys = [next(key for key, p in patterns.items() if re.fullmatch(p, note.text)) for note in english]
        return list(zip(keys, self.game.record.notes_at(self.step, TABLE), strict=True))

    def asked(self):
        """The card that the question here is about, and the facts of the choice."""
        position = int(re.search(r"\d+", self.notes()[-1][1].text)[0])
        card, attacker = self.top(position), self.top(self.view.resolving)
        assert ori.Move(ori.Action.ELIMINATE, position=position) in self.view.legal_moves
        likeliest = next(iter(self.chances(card)))
        who = {"player": self.name(attacker), "owner": self.name(card), "attacker": attacker.kind}
        chances = {"chance": self.percent(card, likeliest), "fear": self.percent(card, Card.AMBUSH)}
        return card, who | chances | {"position": position, "card": likeliest, "round": self.view.round}


def opening(now, _):
    assert [bot for _, bot in now.game.record.bots] == ["master"] * 4
    return {}


def question(now, key):
    _, facts = now.asked()
    assert facts["fear"] >= 40 if key == "feared" else facts["fear"] <= 25
    return facts


def answer(now, key):
    card, facts = (now + -1).asked()
    target = now.card(EventKind.ELIMINATE, "other")
    assert (target.number != card.number) == (key == "spared")
    if key == "spared":
        return facts
    assert (target.kind is Card.AMBUSH) == (key in ("sprung", "disguised"))
    assert (facts["fear"] <= 25) == (key in ("disguised", "honest"))
    return facts | {"card": target.kind, "n": now.gain(card) if target.kind is Card.AMBUSH else card.points}


def hindsight(now, key):
    spared = [now + -back for back in range(now.step) if "bluff.spared" in dict((now + -back).notes())]
    turned = [new for old, new in zip((now + -1).view.cards, now.view.cards, strict=True) if new.face_up > old.face_up]
    (shown,) = turned
    (facts,) = (facts for card, facts in ((moment + -1).asked() for moment in spared) if card.number == shown.number)
    assert (shown.kind is Card.AMBUSH) == (key == "wise")
    return facts | {"card": shown.kind}


def covered(now, _):
    card = now.card(EventKind.PLACE, "other")
    return {"owner": now.name(card), "n": card.points, "chance": now.percent(card, Card.CONSPIRACY)}


def saved(now, _):
    card = now.card(EventKind.TURN)
    assert card.kind is Card.CONSPIRACY
    chance = (now + -1).percent(card, card.kind)
    return {"owner": now.name(card), "n": card.points, "chance": chance, "paid": (now + 1).gain(card)}


FACTS = {"opening": opening, "covered": covered, "saved": saved}
FACTS |= dict.fromkeys(("feared", "tempting"), question) | dict.fromkeys(("worked", "wise"), hindsight)
FACTS |= dict.fromkeys(("spared", "called", "sprung", "disguised", "honest"), answer)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_note_names_the_players_cards_and_numbers_of_its_step_and_both_kinds_of_bluff_occur(lang):
    game, keys = ori.example("games/master", lang), []
    for now in (Moment(game, step) for step in range(game.steps)):
        for key, note in now.notes():
            keys.append(name := key.removeprefix("bluff."))
            assert note.text == say(key, lang, **FACTS[name](now, name)), REBUILD
    assert len(keys) == len(game.record.notes) >= 10
    assert {"disguised", "worked"} <= set(keys)


def test_its_moves_are_those_that_master_plays_from_its_seed():
    record = ori.example("games/master").record
    played = exhibition("master", record.seed, "en").record
    assert (played.history.start, played.history.entries) == (record.history.start, record.history.entries), REBUILD
