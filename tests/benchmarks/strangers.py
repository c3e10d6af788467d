"""Ways of playing that no weight was fitted to. The styles' prior and trust were chosen on the first three."""

import random

from oriflamme import Action, Card

ATTACKERS = (Card.SOLDIER, Card.ARCHER, Card.ASSASSINATION)


def _style(placing, waits, aiming):
    def bot(view):
        dice = random.Random(repr((len(view.log), view.row, view.hands)))

        def appeal(move):
            if move.is_placement:
                return placing(view, move) + dice.random()
            if move.position:
                target = view.row[move.position - 1][0]
                return (target.owner != view.seat) * 100 + aiming(view, target) + dice.random()
            return (move.action is Action.WAIT) == (view.round < 6 and waits(view, view.row[view.resolving - 1][0]))

        return max(view.legal_moves, key=appeal)

    return bot


def _is_attacker_showing(view):
    return any(top.face_up and top.owner != view.seat and top.kind in ATTACKERS for top, *_ in view.row)


STRANGERS = {
    # Lets every card gather two points, and its Ambush and Conspiracy all that they can. It hits the leader.
    "hoarder": _style(
        lambda view, move: (move.card in (Card.CONSPIRACY, Card.LORD, Card.HEIR)) / 2 - (move.action is Action.STACK),
        lambda view, card: card.points < 2 or card.kind in (Card.AMBUSH, Card.CONSPIRACY),
        lambda view, target: view.scores[target.owner],
    ),
    # Keeps its earners face down while an attacker shows, so that they pass for Ambushes. It likes to stack.
    "bluffer": _style(
        lambda view, move: (move.action is Action.STACK) / 8 + (move.card is Card.AMBUSH and view.round > 3) / 2,
        lambda view, card: (
            (
                card.kind is Card.AMBUSH
                or (card.points < 3 if card.kind is Card.CONSPIRACY else _is_attacker_showing(view))
            )
            and card.kind not in ATTACKERS
        ),
        lambda view, target: target.face_up,
    ),
    # Plays its attackers first and at the front, hardly waits, and goes for the points on hidden cards.
    "hothead": _style(
        lambda view, move: (move.card in ATTACKERS) + (move.action is Action.FRONT) / 2,
        lambda view, card: card.points < {Card.AMBUSH: 2, Card.CONSPIRACY: 1}.get(card.kind, 0),
        lambda view, target: target.points,
    ),
    # Builds round its Lord, reveals as soon as it is behind, and saves while it leads. It hits whoever is poorest.
    "builder": _style(
        lambda view, move: (move.card is Card.LORD) + (move.card in (Card.SHAPESHIFTER, Card.SPY)) / 2,
        lambda view, card: card.kind is Card.AMBUSH or (view.scores[view.seat] == max(view.scores) and card.points < 2),
        lambda view, target: -view.scores[target.owner],
    ),
    # Lets everything wait once, out of caution, and a Conspiracy three times. It never hits a card that has waited.
    "ditherer": _style(
        lambda view, move: (move.action is Action.BACK) / 3 + (move.card is Card.HEIR) / 2,
        lambda view, card: card.points < {Card.AMBUSH: 6, Card.CONSPIRACY: 3}.get(card.kind, 1),
        lambda view, target: not target.points,
    ),
    # Opens with its intrigues, keeps every card down until round 4, and then turns them all but its Ambush.
    "schemer": _style(
        lambda view, move: (move.card in (Card.CONSPIRACY, Card.AMBUSH, Card.ROYAL_DECREE)) / 2,
        lambda view, card: view.round < 4 or card.kind is Card.AMBUSH,
        lambda view, target: 2 * target.face_up + (target.kind in ATTACKERS),
    ),
}
