"""Rebuild `data/games/master.ori` and its translations. Run it after any change to `master` or its weights.

Four `master` play some dozens of seeds, and the game with the best bluffs is kept, with a note at each.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from oriflamme import Action, Card, Game, View
from oriflamme.coach import beliefs
from oriflamme.coach.beliefs import Belief
from oriflamme.course.drill import PLAYERS, exhibition
from oriflamme.engine.names import EventKind
from oriflamme.records import files, shipped
from oriflamme.text import LANGUAGES, say

SEEDS = range(1, 49)
UNSUSPECTED, FEARED, TELLING = 25, 40, 50  # A spectator's chances, in percent.
QUESTIONS = ("feared", "tempting")


class Scene(NamedTuple):
    step: int
    key: str  # Of its sentence, under `bluff.`
    values: dict[str, int]


def percent(belief: Belief, kind: Card) -> int:
    return round(100 * belief.chances.get(kind, 0) / beliefs.WHOLE)


def attack(step: int, before: View, after: View, told: set[int]) -> Iterator[Scene]:
    """A question before an attack on a card that looks like a trap or like savings, and what came of it."""
    targets = {move.position for move in before.legal_moves}
    player, hit = before.to_move, after.move and after.move.position
    if len(targets) < 2 or player is None or before.resolving is None:
        return
    open_to = (b for b in beliefs.read(before) if b.position in targets and not b.depth and b.card.owner != player)
    for belief in sorted(open_to, key=lambda belief: belief.position != hit):
        card, likeliest, fear = belief.card, next(iter(belief.chances)), percent(belief, Card.AMBUSH)
        kind, is_hit = after.cards[card.number].kind, belief.position == hit
        trap = kind is Card.AMBUSH
        values = {"player": player, "owner": card.owner, "position": belief.position, "fear": fear}
        values |= {"attacker": before.row[before.resolving - 1][0].kind, "number": card.number}
        outcome = {"card": kind, "n": after.scores[card.owner] - before.scores[card.owner] if trap else card.points}
        if card.number in told:
            continue
        if fear >= FEARED and len(targets) == 2:
            yield Scene(step - 1, "feared", values)
            yield Scene(step, "spared" if not is_hit else "sprung" if trap else "called", values | outcome)
            return
        tempts = trap or (likeliest is Card.CONSPIRACY and card.points)
        if is_hit and tempts and fear <= UNSUSPECTED and likeliest is not Card.AMBUSH:
            yield Scene(step - 1, "tempting", values | {"card": likeliest, "chance": percent(belief, likeliest)})
            yield Scene(step, "disguised" if trap else "honest", values | outcome)
            return


def savings(step: int, before: View, after: View) -> Iterator[Scene]:
    """A likely Conspiracy is covered, or a real one is revealed."""
    event = after.events[0]
    is_cover = event.kind is EventKind.PLACE
    for belief in beliefs.read(after if is_cover else before):
        card, chance = belief.card, percent(belief, Card.CONSPIRACY)
        if card.number == (event.other if is_cover else event.card) and card.points > 1:
            values = {"owner": card.owner, "n": card.points, "paid": 2 * card.points, "chance": chance}
            if chance >= TELLING if is_cover else after.cards[card.number].kind is Card.CONSPIRACY:
                yield Scene(step, "covered" if is_cover else "saved", values)


def scenes(game: Game) -> list[Scene]:
    """All is read from a spectator's view. A spared card gets its notes only if it shows its face later."""
    views = [game.view(step=step) for step in range(game.steps)]
    found, told = [Scene(0, "opening", {})], set[int]()
    for step, view in enumerate(views):
        if view.move and view.move.action in (Action.STACK, Action.REVEAL):
            found += savings(step, views[step - 1], view)
        elif (
            view.move
            and view.move.action is Action.ELIMINATE
            and (pair := [*attack(step, views[step - 1], view, told)])
        ):
            values = pair[1].values
            told.add(number := values["number"])
            if pair[1].key != "spared":
                found += pair
            elif shown := next((at for at in range(step, game.steps) if views[at].cards[number].face_up), 0):
                kind = views[shown].cards[number].kind
                verdict = "wise" if kind is Card.AMBUSH else "worked"
                found += [*pair, Scene(shown, verdict, values | {"card": kind, "round": view.round})]
    return sorted(found, key=lambda scene: (scene.step, scene.key in QUESTIONS))


def merit(found: list[Scene]) -> tuple[bool, bool, int, int]:
    """Both kinds of bluff, then an Ambush that looked like a Conspiracy, then variety."""
    keys = Counter(scene.key for scene in found)
    looks = {s.values["number"]: s.values["card"] for s in found if s.key == "tempting"}
    as_savings = any(looks[s.values["number"]] is Card.CONSPIRACY for s in found if s.key == "disguised")
    return bool(keys["disguised"] and keys["worked"] and len(found) >= 10), as_savings, len(keys), len(found)


def worded(scene: Scene, lang: str) -> str:
    names = shipped.colour_names(PLAYERS, lang)
    named = {role: names[scene.values[role]] for role in ("player", "owner") if role in scene.values}
    return say(f"bluff.{scene.key}", lang, **scene.values | named)


def store(game: Game, found: list[Scene]) -> None:
    game = Game(replace(game.record, title=say("bluff.title", "en")))
    for scene in found:
        game = game.with_note(worded(scene, "en"), "#?" if scene.key in QUESTIONS else "#!", scene.step)
    game.save(shipped.DATA / "games" / "master.ori", overwrite=True)
    for lang in set(LANGUAGES) - {"en"}:
        title, *notes = (
            json.dumps(text, ensure_ascii=False)
            for text in (say("bluff.title", lang), *(worded(s, lang) for s in found))
        )
        entry = f"[master]\ntitle = {title}\nnotes = [\n" + "".join(f"    {note},\n" for note in notes) + "]\n"
        path = shipped.DATA / "games" / f"{lang}.toml"
        others = re.sub(r"(?ms)\n^\[master\]$.*?^\]\n", "", path.read_text(encoding="utf-8"))
        files.write(path, f"{others}\n{entry}", overwrite=True)


if __name__ == "__main__":
    games = (exhibition("master", seed, "en") for seed in SEEDS)
    best, notes = max(((game, scenes(game)) for game in games), key=lambda pair: merit(pair[1]))
    store(best, notes)
    print(f"Seed {best.record.seed}: {dict(Counter(scene.key for scene in notes))}")
