import gzip
import io

import mylly
import pytest

TEXT = '[White "Åsa"]\n\n1. d6 {the usual} f4 1-0\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_it_was_saved(tmp_path, encoding):
    path = tmp_path / "game.pgn"
    path.write_text(TEXT, encoding, newline="\r\n")
    (record,) = mylly.read_games(path, "lasker")
    assert (record.tags, record.result, record.comments) == ({"White": "Åsa"}, "1-0", ["the usual", ""])
    assert record.game == mylly.Game("lasker", moves=["d6", "f4"])
    assert mylly.read_games(io.StringIO(record.pgn()))[0].game == record.game


def test_a_bad_game_is_never_dropped_silently():
    text = TEXT + "\n1. d6 d6 *\n"
    with pytest.raises(ValueError, match="line 5"):
        mylly.read_games(io.StringIO(text))
    with pytest.warns(RuntimeWarning, match="line 5"):
        assert len(mylly.read_games(io.StringIO(text), errors="skip")) == 1
    with pytest.raises(ValueError, match="holds no game"):
        mylly.read_games(io.BytesIO())
    with pytest.raises(FileNotFoundError):
        mylly.read_games("no-such-file.pgn")


def test_a_file_that_is_no_text_is_named(tmp_path):
    path = tmp_path / "games.pgn.gz"
    path.write_bytes(gzip.compress(TEXT.encode()))
    with pytest.raises(ValueError, match="games.pgn.gz: it is not plain text"):
        mylly.read_games(path)
