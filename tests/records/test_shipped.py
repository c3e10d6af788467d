import pytest

import oriflamme as ori
from oriflamme.engine.names import CARDS, EventKind
from oriflamme.records import shipped


@pytest.mark.parametrize("name", shipped.names())
def test_a_record_is_the_same_game_in_finnish_with_all_its_words_translated(name):
    english, finnish = (ori.example(name, lang).record for lang in ("en", "fi"))
    assert english.history.entries == finnish.history.entries
    texts = [[r.title, r.hint, *(note.text for note in r.notes)] for r in (english, finnish)]
    assert english.title
    assert all(ours != theirs and theirs if ours else not theirs for ours, theirs in zip(*texts, strict=True))


def test_no_translation_is_left_without_its_record():
    translated = {f"{f}/{stem}" for f in ("games", "lessons", "puzzles") for stem in shipped.translations(f, "fi")}
    assert translated == set(shipped.names())


@pytest.mark.parametrize(("name", "players"), [("three", 3), ("four", 4), ("five", 5)])
def test_all_ten_cards_act_in_each_annotated_game(name, players):
    game = ori.example(f"games/{name}-players")
    view = game.view("all")
    acts = (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE, EventKind.PAY)
    assert {view.cards[e.card].kind for e in view.log if e.kind in acts and e.card >= 0} == set(CARDS)
    assert (len(game.players), game.phase) == (players, "over")
    assert len(game.record.notes) >= 10
