import pytest

import oriflamme as ori


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Väinö", "Šimon", "Dąb", "Оля", "美咲"])
def test_any_name_is_read_in_each_of_unicodes_encodings(name, encoding):
    game = ori.loads(f"players: {name}, Bo, Cy\n{name}: place Heir # café".encode(encoding))
    assert (game.players[0], game.record.notes[0].text) == (name, "café")


@pytest.mark.parametrize("note", ["”on HYVÄ”", "hyvä…”", "«\u00a0joué\u00a0»", "„groß“"])
def test_windows_text_that_happens_to_hold_utf_8_stays_windows_text(note):
    text = f"players: Väinö, Bo, Cy\n# {note}"
    assert ori.loads(text.encode("cp1252")) == ori.loads(text)


@pytest.mark.parametrize("tail", [b"# \x81", "Bo: wait".encode("utf-16")])
def test_bytes_of_no_known_encoding_are_refused(tail):
    with pytest.raises(ori.RecordError, match="UTF-8"):
        ori.loads("players: Väinö, Bo, Cy\n".encode() + tail)
