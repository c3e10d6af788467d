import pytest

import oriflamme as ori


@pytest.fixture(autouse=True)
def _own_folder_and_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    ori.set_language("en")
