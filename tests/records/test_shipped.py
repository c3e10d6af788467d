import pytest

import oriflamme as ori
from oriflamme.engine.names import CARDS, EventKind
from oriflamme.engine.view import TABLE
from oriflamme.records import shipped
from tests.support import TRANSLATIONS

FOLDERS = [path.name for path in shipped.DATA.iterdir() if path.is_dir()]


@pytest.mark.parametrize("name", shipped.names())
@pytest.mark.parametrize("other", TRANSLATIONS)
def test_a_record_is_the_same_game_in_each_language_with_all_its_words_translated(name, other):
    english, translated = (ori.example(name, lang).record for lang in ("en", other))
    assert english.history.entries == translated.history.entries
    texts = [[r.title, r.hint, *(note.text for note in r.notes)] for r in (english, translated)]
    assert english.title
    assert all(ours != theirs and theirs if ours else not theirs for ours, theirs in zip(*texts, strict=True))


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_no_translation_is_left_without_its_record(lang):
    translated = {f"{f}/{stem}" for f in FOLDERS for stem in shipped.translations(f, lang)}
    assert translated == {*shipped.names(), "combinations/title"}  # The worksheet's own.


@pytest.mark.parametrize(("name", "players"), [("three", 3), ("four", 4), ("five", 5)])
def test_all_ten_cards_act_in_each_annotated_game(name, players):
    game = ori.example(f"games/{name}-players")
    view = game.view("all")
    acts = (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE, EventKind.PAY)
    assert {view.cards[e.card].kind for e in view.log if e.kind in acts and e.card >= 0} == set(CARDS)
    assert (len(game.players), game.phase) == (players, "over")
    assert len(game.record.notes) >= 10


@pytest.mark.parametrize(("lang", "words"), [("en", "acts next, and gains 1 instead of 3"), ("fi", "1 pisteen eikä 3")])
def test_the_note_on_the_moved_lord_tells_what_it_then_gains(lang, words):
    game = ori.example("games/three-players", lang)
    (note,) = game.record.notes_at(67, TABLE)
    moved, acted = (game.view(step=step) for step in (67, 68))
    assert acted.events[0].card == moved.events[0].other
    assert acted.scores[0] - moved.scores[0] == 1
    assert words in note.text
