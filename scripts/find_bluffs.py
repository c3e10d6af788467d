"""List the bluffs in seeded games of four `master`, to pick one for `data/games/master.ori`. It can print that game."""

import argparse
from collections.abc import Iterator

from oriflamme import Action, Card, Game
from oriflamme.bots import beliefs
from oriflamme.learning.exhibition import exhibition

UNSUSPECTED, FEARED = 0.25, 0.3  # A spectator's chance that a card is an Ambush.


def bluffs(game: Game) -> Iterator[str]:
    """Attacks on an Ambush that looked like something else, and those that spared a card that looked like one."""
    for step in range(1, game.steps):
        move = game.view(step=step).move
        if move is None or move.action is not Action.ELIMINATE:
            continue
        before, truth = game.view(step=step - 1), game.view("all", step - 1)
        targets = {legal.position for legal in before.legal_moves}
        for belief in beliefs.read(before):
            if belief.depth or belief.position not in targets or belief.card.owner == before.to_move:
                continue
            kind, fear = truth.cards[belief.card.number].kind, belief.chances.get(Card.AMBUSH, 0) / beliefs.WHOLE
            card = f"step {step}: {kind} with {belief.card.points} at {belief.position}, {fear:.0%} an Ambush"
            if belief.position == move.position and kind is Card.AMBUSH and fear <= UNSUSPECTED:
                yield f"{card}, looks like {next(iter(belief.chances))} and is sprung"
            elif belief.position != move.position and kind is not Card.AMBUSH and fear >= FEARED:
                yield f"{card}, is spared"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=48, help="search the seeds from 1 to this")
    parser.add_argument("--print", type=int, metavar="SEED", help="print this seed's record instead")
    given = parser.parse_args()
    if given.print is not None:
        print(exhibition("master", given.print, "en").dumps(), end="")
    else:
        for seed in range(1, given.games + 1):
            game = exhibition("master", seed, "en")
            print(f"seed {seed}: {game.scores}", *bluffs(game), sep="\n  ", flush=True)
