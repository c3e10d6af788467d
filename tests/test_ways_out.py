"""Unasked, nothing that leaves a screen tells two unfinished games apart that differ only in their secrets."""

import json
import traceback
import warnings
from dataclasses import replace
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.cli import main
from oriflamme.records import Mark, sharing
from tests.support import OPENING, random_game, redealt, seeds
from tests.ui.user import User
from tests.web.cell import Cell

each_seed = pytest.mark.parametrize("seed", seeds(6, quick=[0, 4]))
HANDOUTS = ("Link to the game", "Link to this position", "The game as one page", "This step as SVG", "This step as PNG")


def twins(seed, seat="table"):
    """Even seeds stop in a placement, and odd ones where a card is to wait or be revealed."""
    games = (random_game(seed, moves) for moves in range(8 + 3 * seed, 60))
    game = next(g for g in games if (g.phase, g.view().ability) == (("placement", "resolution")[seed % 2], None))
    pair = game, redealt(game, seat, seed)
    return [one.with_note(secret, step=1) for one, secret in zip(pair, ("a bluff", "my plan"), strict=True)]


def faulty(game):
    """Its text with each kind of last line that an error could answer with a secret."""
    unused = game.view().unseen(game.view().to_move)
    if game.phase == "placement":
        moves = [f"place {game.legal_moves[0].card} middle", f"place {game.legal_moves[0].card} on 99", "dance"]
    else:
        view = game.view("all")
        moves = [
            f"reveal {next(kind for kind in unused if kind is not view.row[view.resolving - 1][0].kind)}",
            "steal 1",
        ]
    return [f"{game.dumps()}{game.to_move}: {move} # {game.record.notes[0].text}\n" for move in moves]


@pytest.fixture
def printed(capsys):
    def printed(text, command):
        Path("g.ori").write_text(text, encoding="utf-8")
        status = main(command.split())
        page = Path("g.html").read_bytes() if Path("g.html").exists() else b""
        return status, *capsys.readouterr(), page

    return printed


COMMANDS = ["replay g.ori", "replay g.ori --seat table --json", "export g.ori -o g.html --force"]


@each_seed
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command(printed, seed, command):
    one, other = twins(seed)
    assert printed(one.dumps(), command) == printed(other.dumps(), command)
    for pair in zip(faulty(one), faulty(other), strict=True):
        first, second = (printed(text, command) for text in pair)
        assert first == second and first[0] == 1


@each_seed
def test_json_for_a_seat_and_what_stays_whole(printed, seed):
    one, other = (game.dumps() for game in twins(seed, "Red"))
    for command, same in {"--json --seat red": True, "--json": False, "--seat all": False}.items():
        assert (printed(one, f"replay g.ori {command}") == printed(other, f"replay g.ori {command}")) == same
    status, out, *_ = printed(one, "replay g.ori --json --seat Nobody")
    assert (status, set(json.loads(out))) == (2, {"file", "error", "line"})


def test_a_finished_game_is_told_whole_and_a_whole_error_can_be_asked_for(printed):
    assert "a bluff" in printed(random_game(0).with_note("a bluff", step=1).dumps(), "replay g.ori")[1]
    text = faulty(game := twins(0)[0])[0]
    assert "--seat all" in printed(text, "replay g.ori")[2]
    assert str(game.legal_moves[-1].card) in printed(text, "replay g.ori --seat all")[2]


def raised(call, *arguments):
    with pytest.raises(ori.OriflammeError) as caught:
        call(*arguments)
    return "".join(traceback.format_exception(caught.value)), repr(caught.value), caught.value._render_traceback_()


@each_seed
def test_a_traceback(seed):
    one, other = twins(seed)
    for pair in zip(faulty(one), faulty(other), strict=True):
        first, second = (raised(ori.loads, text) for text in pair)
        assert first == second
    view = one.view()
    gone = next(
        kind
        for kind in ori.Card
        if all(kind is not g.view("all").row[(view.resolving or 1) - 1][0].kind for g in (one, other))
    )
    first, second = (raised(game.play, f"reveal {gone}") for game in (one, other))
    assert first == second


def loaded(texts, **options):
    for number, text in enumerate(texts):
        Path(f"{number}.ori").write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        games = ori.load_games(".", **options)
    tables = [table.to_csv() for table in (games.results, games.cards, games.moves)]
    return games, [*tables, repr(games), repr(games.skipped), [str(warning.message) for warning in told]]


@pytest.mark.slow
@each_seed
def test_a_folders_tables_and_warnings(seed):
    for seat, options in (("table", {}), ("Blue", {"seat": "blue"})):
        pair = twins(seed, seat)
        (games, first), (_, second) = (loaded([game.dumps(), *faulty(game)], **options) for game in pair)
        assert first == second and games[0] == pair[0]
        assert set(games.results.query("hand != '?'").player) == {seat} - {"table"}
    assert "?" not in set(loaded([pair[0].dumps()], seat="all")[0].cards.card)
    assert "?" not in set(loaded([random_game(seed).dumps()])[0].cards.card)
    with pytest.raises(ori.OriflammeError, match="is no seat"):
        ori.load_games(".", seat="Nobody")


def handed_out(user, view=None):
    user.press("Hand out")
    if view:
        user.fill("shown", view)
    links = []
    for label in HANDOUTS:
        user.press(label)
        if label.startswith("Link"):
            links.append(user.html.partition("#shared/")[2].partition('"')[0])
            user.press("Close", "Hand out")
            view and user.fill("shown", view)
    return links, user.downloads


def on_the_site(game):
    return User(Cell("ori.Games()", {"my-games/a.ori": game.dumps()})).open("my-games/a.ori").go(-1)


@each_seed
@pytest.mark.parametrize("on_show", ["All cards", "Blue's seat"])
def test_a_link_a_page_or_a_picture_whatever_the_board_shows(seed, on_show):
    first, second = (handed_out(on_the_site(game).fill("seat", on_show).press("Show it")) for game in twins(seed))
    assert first == second and all(first[0]) and len(first[1]) == 3


def test_the_editors_position_is_handed_out_without_its_secrets_and_says_what_it_holds():
    def draft(card, secret):
        text = f"{OPENING}start: round 6, resolution\nrow 1: Red, {card} down 2"
        return User(Cell(f"ori.Editor(ori.loads({text!r}))", {})).press("Play on from it").add_note(secret, "#")

    assert handed_out(draft("Ambush", "a trap")) == handed_out(draft("Heir", "a bluff"))
    for view, holds, is_whole in ((None, "no hidden card", False), ("All cards", "every hand", True)):
        (link, _), downloads = handed_out(draft("Ambush", "a trap"), view)
        reader, page = User(Cell(f"ori.Shared({link!r})", {})), next(iter(downloads.values()))
        assert holds in reader.text and holds in page
        assert [secret in shown for secret in ("a trap", "Red&#39;s Ambush") for shown in (reader.html, page)] == [
            is_whole
        ] * 4


def test_a_link_to_one_of_the_courses_games_is_in_its_language():
    user = User(Cell("ori.Stepper(ori.example('lessons/demonstration'))", {})).press("Hand out").fill("lang", "suomi")
    link = user.press("Link to the game").html.partition("#fi/shared/")[2].partition('"')[0]
    record, finnish = sharing.unpack(link).record, ori.example("lessons/demonstration", "fi").record
    public = tuple(note for note in finnish.notes if note.mark is not Mark.PRIVATE)
    assert record == replace(finnish, history=record.history, notes=public)
    assert record.history.start.players == finnish.history.start.players
