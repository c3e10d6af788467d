"""The built-in bots, and whole games between them. A bot is a number here: one named below, or its playouts."""

from ..engine.chance import below, deal, scramble, stream
from ..engine.names import MAX_PLAYERS, NONE, ROUNDS, Action, Phase
from ..engine.state import EVENT_SIZE, State
from ..engine.turns import advance, apply, decider, encode, legal_moves, play, to_move
from .beginner import beginner
from .instinct import instinct
from .master import BUDGET, master
from .outcome import lead, share
from .reading import observe
from .redealing import conceal, copy_table, redeal
from .search import search, tree_size
from .thumb import follow_card
from .workspace import Workspace

GREEDY, RANDOM, BEGINNER, INSTINCT, MASTER = 0, -1, -2, -3, -4
THUMB = -5  # One less leaves out the card's first rule, two less its second, and so on.

# A game's result: for each seat, these numbers. DEALT and KEPT have a bit for each kind in the hand.
SHARE, SCORE, DEALT, KEPT, SEAT_SIZE = 0, 1, 2, 3, 4
RESULT_SIZE = SEAT_SIZE * MAX_PLAYERS
# A fork's result. ROUND is 0 where the game never came to the decision.
ROUND, KIND, FATE, WAIT_SHARE, WAIT_LEAD, REVEAL_SHARE, REVEAL_LEAD, FORK_SIZE = 0, 1, 2, 3, 4, 5, 6, 7
REVEALED, ELIMINATED, LEFT = 0, 1, 2


def greedy(seen: State, work: Workspace, world: State) -> int:
    """Try each move on one redeal, and take the one that leads by most at the next decision. Ties go by lot."""
    seat = decider(seen)
    seed = world.seed
    best = 0
    ties = 0
    for index in range(work.option_count):
        world.seed = seed
        redeal(seen, work, world)
        play(world, work.options[index])
        if not ties or lead(world, seat) > best:
            best = lead(world, seat)
            ties = 0
        if lead(world, seat) == best:
            work.moves[ties] = work.options[index]
            ties += 1
    return work.moves[below(world, ties)]


def choose(bot: int, seen: State, work: Workspace, world: State, tree: list[int]) -> int:
    """A bot's pick among `work.options`. Its chance comes from `world.seed`."""
    if bot == RANDOM or work.option_count == 1:
        return work.options[below(world, work.option_count)]
    if bot == GREEDY:
        return greedy(seen, work, world)
    if bot == BEGINNER:
        return beginner(seen, work, world)
    if bot == INSTINCT:
        return instinct(seen, work, scramble(world.seed), 0)
    if bot == MASTER:
        return master(seen, work, world, tree)
    if bot <= THUMB:
        return follow_card(seen, work, world, (1 << (THUMB - bot)) >> 1)
    return search(seen, work, world, tree, bot)


def tree_for(bot: int) -> int:
    """The integers that a bot's tree needs."""
    return tree_size(BUDGET if bot == MASTER else bot)


def decide(state: State, bot: int, seed: int, seen: State, work: Workspace, world: State, tree: list[int]) -> int:
    """Show a bot its seat's part of the true state, and return its move."""
    work.option_count = legal_moves(state, work.options)
    world.seed = seed
    if bot != RANDOM:
        conceal(state, decider(state), seen, work)
    return choose(bot, seen, work, world, tree)


def new_game(state: State, players: int, revised: int, seed: int) -> None:
    state.players = players
    state.revised = revised
    state.round = 1
    state.phase = Phase.PLACEMENT
    state.at = 0
    state.copied = NONE
    state.turned = 0
    state.length = 0
    state.cards = 0
    state.winners = 0
    state.seed = seed
    for player in range(players):
        state.shown[player] = 0
    deal(state)


def play_games(
    states: list[State],
    work: Workspace,
    tree: list[int],
    bots: list[int],
    revised: int,
    seed: int,
    first: int,
    out: list[int],
) -> None:
    """Fill `out` with a seed's games from the `first` on. In game g, bot b has seat (b + g) % players."""
    state, seen, world = states[0], states[1], states[2]
    players = len(bots)
    is_read = False
    for bot in bots:
        is_read = is_read or bot == MASTER
    for index in range(len(out) // RESULT_SIZE):
        game = first + index
        game_seed = stream(seed, game)
        new_game(state, players, revised, game_seed)
        start = index * RESULT_SIZE
        for seat in range(players):
            out[start + seat * SEAT_SIZE + DEALT] = state.hand[seat]
            work.seated[seat] = bots[(seat - game) % players]
        turn = 0
        while state.phase != Phase.OVER:
            bot = work.seated[decider(state)]
            move = decide(state, bot, stream(game_seed, turn), seen, work, world, tree)
            if is_read:
                observe(state, work, move)
            play(state, move)
            turn += 1
        for seat in range(players):
            out[start + seat * SEAT_SIZE + SHARE] = share(state, seat)
            out[start + seat * SEAT_SIZE + SCORE] = state.score[seat]
            out[start + seat * SEAT_SIZE + KEPT] = state.hand[seat]


def play_forks(
    states: list[State],
    work: Workspace,
    tree: list[int],
    bots: list[int],
    revised: int,
    seed: int,
    first: int,
    out: list[int],
) -> None:
    """Stop each game at one random face-down card, and finish it twice: once after waiting, once after revealing.

    Game g stops in round g % 6 + 1, and every seat is played by the first bot.
    """
    state, seen, world, fork = states[0], states[1], states[2], states[3]
    for index in range(len(out) // FORK_SIZE):
        game_seed = stream(seed, first + index)
        now = (first + index) % ROUNDS + 1
        new_game(state, len(bots), revised, game_seed)
        card = NONE
        turn = 0
        while state.phase != Phase.OVER and state.round <= now:
            if state.round == now and state.phase == Phase.RESOLUTION:
                if card == NONE:
                    card = pick_face_down(state, work)
                if card == state.row[state.at]:
                    break
            play(state, decide(state, bots[0], stream(game_seed, turn), seen, work, world, tree))
            turn += 1
        if state.phase == Phase.OVER or state.round > now:
            continue
        start = index * FORK_SIZE
        out[start + ROUND] = now
        out[start + KIND] = state.kind[card]
        for branch in range(2):
            copy_table(state, fork)
            play(fork, encode(Action.WAIT + branch, 0, 0))
            revealed = False
            later = turn
            while fork.phase != Phase.OVER:
                later += 1
                move = decide(fork, bots[0], stream(game_seed, later), seen, work, world, tree)
                revealed = revealed or (move == encode(Action.REVEAL, 0, 0) and fork.row[fork.at] == card)
                play(fork, move)
            out[start + WAIT_SHARE + 2 * branch] = share(fork, state.owner[card])
            out[start + WAIT_LEAD + 2 * branch] = lead(fork, state.owner[card])
            if branch == 0:
                out[start + FATE] = REVEALED if revealed else ELIMINATED if fork.face_up[card] else LEFT


def pick_face_down(state: State, work: Workspace) -> int:
    """One of the face-down top cards. Resolution has just begun, so there is one."""
    count = 0
    for position in range(state.length):
        if not state.face_up[state.row[position]]:
            work.moves[count] = state.row[position]
            count += 1
    return work.moves[below(state, count)]


def trace(state: State, moves: list[int], players: int, revised: int, seed: int, out: list[int]) -> int:
    """Play a random game, writing all its events to `out`. Returns their length. This compares the two forms."""
    new_game(state, players, revised, seed)
    state.logging = 1
    length = 0
    while state.phase != Phase.OVER:
        state.logged = 0
        if to_move(state) == NONE:
            advance(state)
        else:
            apply(state, moves[below(state, legal_moves(state, moves))])
        for index in range(state.logged * EVENT_SIZE):
            out[length] = state.log[index]
            length += 1
    return length
