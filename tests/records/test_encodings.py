import codecs

import pytest

import oriflamme as ori


@pytest.mark.parametrize("bom", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("name", ["Väinö", "Šimon", "Dąb", "Оля", "美咲"])
def test_a_stray_windows_byte_leaves_the_rest_of_utf_8_alone(name, bom):
    game = ori.loads(bom + f"players: {name}, Bo, Cy\n{name}: place Heir # caf".encode() + b"\xe9")
    assert (game.players[0], game.record.notes[0].text) == (name, "café")


def test_a_move_may_be_added_in_the_other_encoding():
    header, move = "players: Väinö, Bo, Cy\n", "Väinö: place Heir\n"
    assert ori.loads(header.encode() + move.encode("cp1252")) == ori.loads(header + move)
    assert ori.loads(header.encode("cp1252") + move.encode()) == ori.loads(header + move)


@pytest.mark.parametrize("note", ["”on HYVÄ”", "hyvä…”", "«\u00a0joué\u00a0»", "„groß“"])
def test_windows_text_that_happens_to_hold_utf_8_stays_windows_text(note):
    text = f"players: Väinö, Bo, Cy\n# {note}"
    assert ori.loads(text.encode("cp1252")) == ori.loads(text)


@pytest.mark.parametrize("tail", [b"# \x81", "Bo: wait".encode("utf-16")])
def test_bytes_of_no_known_encoding_are_refused(tail):
    with pytest.raises(ori.RecordError, match="UTF-8"):
        ori.loads("players: Väinö, Bo, Cy\n".encode() + tail)
