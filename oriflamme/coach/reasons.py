"""Why one move is better than another: the largest differences in what became of the cards in their playouts."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.ledger import changes
from ..engine.names import ROUNDS, Action, Card, EventKind
from ..engine.view import View
from ..intervals import PARTS
from ..text import say
from ..text.narration import card_label, move_label, owned_label
from .hints import Advice, decided, is_equal
from .reviews import Judgement

TRAP = 6  # What springing an Ambush is worth, in points: its 4, and the attacker.
LIFE = 3  # What a card's survival is worth beyond its points, so that a large difference in it gets told.
NOTABLE = 10  # A risk, in percent, that is told before any price.
WORTH_TELLING = 200  # The least weight of a price.


class Remark(NamedTuple):
    """One fact from the playouts. `first` and `second` are tenths of a point or percents, for the two moves."""

    key: str
    weight: int  # In thousandths of a point.
    card: int | None
    first: int
    second: int = 0
    attacker: int | None = None


def _rounded(total: int, n: int) -> int:
    return (2 * total + n) // (2 * n)


def _percent(count: int, n: int) -> int:
    """0 and 100 mean never and always."""
    return min(max(_rounded(100 * count, n), min(count, 1)), 100 - (count < n))


def _win(advice: Advice) -> int:
    return _percent(advice.win.total, advice.win.n * advice.win.unit)


def _owner(view: View, card: int) -> int | None:
    return view.cards[card].owner if card < len(view.cards) else view.to_move


def _is_ambush(view: View, advice: Advice, card: int) -> bool:
    return (view.cards[card].kind if card < len(view.cards) else advice.move.card) is Card.AMBUSH


def _victim(view: View, advice: Advice) -> int | None:
    """The card that the move itself eliminates."""
    return view.row[advice.move.position - 1][0].number if advice.move.action is Action.ELIMINATE else None


def _trap(view: View, advice: Advice) -> Remark | None:
    """The chance that the move attacks a rival's Ambush."""
    target = _victim(view, advice)
    if target is None or _owner(view, target) == view.to_move or not advice.stories[target].ambush:
        return None
    chance = _percent(advice.stories[target].ambush, advice.win.n)
    return Remark("trap", chance * TRAP * 10, target, chance)


def gains(view: View, advice: Advice, other: Advice) -> Iterator[Remark]:
    """Each way in which a move may do better than another. Those in which it does have a positive weight."""
    n, other_n = advice.win.n, other.win.n
    for card, story in advice.stories.items():
        earned = _rounded(10 * story.earned, n), _rounded(10 * other.stories[card].earned, other_n)
        fell = _percent(story.fell, n), _percent(other.stories[card].fell, other_n)
        if _owner(view, card) != view.to_move:
            yield Remark("denies", (earned[1] - earned[0]) * 200 // (len(view.players) - 1), card, *earned)
        elif card == len(view.cards) and advice.move.card is not other.move.card:
            yield Remark("outearns", (earned[0] - earned[1]) * 100, card, *earned)
        else:
            yield Remark("earns", (earned[0] - earned[1]) * 100, card, *earned)
            if not _is_ambush(view, advice, card) and card != _victim(view, advice):
                yield Remark("safer", (fell[1] - fell[0]) * LIFE * 10, card, *fell)
    later = _rounded(10 * advice.later, n), _rounded(10 * other.later, other_n)
    yield Remark("later", (later[0] - later[1]) * 70, None, *later)
    rivals = _rounded(10 * advice.rivals, n), _rounded(10 * other.rivals, other_n)
    yield Remark("rivals", min(rivals[1] - rivals[0], 1), None, *rivals)  # It names no card, so it is the last resort.
    if trap := _trap(view, other):
        own = _trap(view, advice)
        # The trap is the cause of the other differences, so it is told before them.
        yield trap._replace(key="avoids", weight=2 * (trap.weight - (own.weight if own else 0)))


def _fall(view: View, advice: Advice, card: int) -> Remark:
    """The chance that a card is lost soon. For an Ambush, which is there to be attacked, the chance that it isn't."""
    story, n = advice.stories[card], advice.win.n
    if _is_ambush(view, advice, card):
        return Remark("unsprung", 0, card, 0 if advice.move.action is Action.REVEAL else _percent(n - story.fell, n))
    attacker = max(story.fell_to, key=story.fell_to.__getitem__, default=None)
    if attacker is None or 2 * story.fell_to[attacker] <= story.fell:
        return Remark("falls", 0, card, _percent(story.fell, n))
    return Remark("falls-to", 0, card, _percent(story.fell, n), attacker=attacker)


def gain(view: View, advice: Advice, other: Advice) -> Remark:
    best = max(gains(view, advice, other), key=lambda remark: remark.weight)
    return best if best.weight > 0 else Remark("alike", 0, None, 0)


def risk(view: View, advice: Advice, other: Advice | None) -> Remark | None:
    """A likely harm to the card that moves, or else the most that the move gives up, or else an unlikely harm."""
    mover = view.row[view.resolving - 1][0].number if view.resolving else len(view.cards)
    told = gain(view, advice, other) if other else None
    fall = None if told and (told.key, told.card) == ("safer", mover) else _fall(view, advice, mover)
    harms = [harm for harm in (_trap(view, advice), fall) if harm and harm.first]
    prices = [
        price._replace(key=f"price-{price.key}", first=price.second, second=price.first)
        for price in (gains(view, other, advice) if other else ())
        if price.weight >= WORTH_TELLING and price.key != "avoids"
    ]
    likely = [harm for harm in harms if harm.first >= NOTABLE]
    return next(iter([*likely, *sorted(prices, key=lambda price: -price.weight), *harms]), None)


def _who(view: View, advice: Advice, card: int | None, lang: str) -> str:
    if card is None:
        return ""
    if card == len(view.cards):
        return owned_label(view.players[view.to_move or 0], advice.move.card, lang)
    label = card_label(view, card, lang)
    is_hidden = view.cards[card].kind is Card.UNKNOWN
    return say("reason.at", lang, who=label, position=view.position_of(card)) if is_hidden else label


def _words(view: View, advice: Advice, other: Advice | None, remark: Remark, lang: str) -> str:
    return say(
        f"reason.{remark.key}",
        lang,
        player=view.players[view.to_move or 0],
        who=_who(view, advice, remark.card, lang),
        attacker=_who(view, advice, remark.attacker, lang),
        other=move_label(view, other.move, lang) if other else "",
        card=other.move.card if other else "",
        round=min(view.round + 1, ROUNDS),
        chance=remark.first,
        other_chance=remark.second,
        points=remark.first / 10,
        other_points=remark.second / 10,
    )


def reason(view: View, advice: Advice, other: Advice | None, lang: str) -> str:
    """What a move gains over another and what it risks. If the other is the better, it is that one's reason."""
    if other and (other.win.parts, other.points.parts) > (advice.win.parts, advice.points.parts):
        why = reason(view, other, advice, lang)
        return say("reason.instead", lang, move=move_label(view, other.move, lang), why=why)
    values: dict[str, object] = {"player": view.players[view.to_move or 0], "win": _win(advice)}
    if other is None:
        first = say("reason.only", lang, **values)
    else:
        key = decided([advice, other]) or ("equal" if is_equal(advice, other) else "better")
        words = _words(view, advice, other, gain(view, advice, other), lang)
        first = say(f"reason.{key}", lang, gain=words, other_win=_win(other), **values)
    harm = risk(view, advice, other)
    return f"{first} {_words(view, advice, other, harm, lang)}" if harm else first


def of_judgement(item: Judgement, lang: str) -> str:
    return reason(item.view, item.made, item.rival, lang) if item.made else ""


def _blow(view: View, made: Advice, after: View, lang: str) -> str:
    """The worst that befell the player between two views."""
    events = after.log[len(view.log) :]
    for event in (event for event in events if event.kind is EventKind.ELIMINATE and event.other in made.stories):
        target, story = after.cards[event.other], made.stories[event.other]
        names = {"who": card_label(after, event.other, lang), "attacker": card_label(after, event.card, lang)}
        if event.player == view.seat != target.owner and target.kind is Card.AMBUSH:
            return say("luck.trap", lang, chance=_percent(story.ambush, made.win.n), **names)
        if target.owner == view.seat != event.player and target.kind is not Card.AMBUSH:
            return say("luck.fell", lang, chance=_percent(story.fell, made.win.n), **names)
    earned: dict[int, int] = {}
    for change in changes(events):
        if change.player != view.seat and change.card >= 0:
            earned[change.card] = earned.get(change.card, 0) + change.points
    if not earned:
        return say("luck.others", lang)
    card = max(earned, key=earned.__getitem__)
    return say("luck.earned", lang, who=card_label(after, card, lang), n=earned[card])


def of_luck(item: Judgement, lang: str) -> str:
    """What went wrong after a sound move."""
    if not (item.unlucky and item.made and item.after) or item.chance_after is None:
        return ""
    values = {"before": _win(item.made), "after": _percent(item.chance_after, PARTS)}
    blow = _blow(item.view, item.made, item.after, lang)
    return say("luck.fall", lang, blow=blow, player=item.view.players[item.view.seat], **values)
