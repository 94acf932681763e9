"""Reading and replacing files."""

import json
import tracemalloc

import pytest

from reference_sgb import GradientBoostingRegressor, InputError, files
from reference_sgb.files import check_replaceable, read_bytes


def test_a_small_file_takes_little_memory(tmp_path):
    (tmp_path / "f").write_bytes(b"abc")
    tracemalloc.start()
    content, (_, peak) = read_bytes(tmp_path / "f"), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert content == b"abc"
    assert peak < 4 * 2**20


def test_a_file_is_read_whole_up_to_the_limit(tmp_path, monkeypatch):
    content = bytes(range(256)) * 12288
    monkeypatch.setattr(files, "MAX_BYTES", len(content))
    (tmp_path / "f").write_bytes(content)
    assert read_bytes(tmp_path / "f") == content
    (tmp_path / "f").write_bytes(content + b"!")
    with pytest.raises(InputError, match="limit of 3 MB"):
        read_bytes(tmp_path / "f")


@pytest.mark.parametrize("kind", ["model", "report"])
@pytest.mark.parametrize("text", ["x,y\n1,2\n", '{"format": "other"}', "<!doctype html><p>Mine"])
def test_someone_elses_file_is_not_replaced(tmp_path, kind, text):
    (tmp_path / "f").write_text(text)
    with pytest.raises(InputError, match=f"is not a reference_sgb {kind}; choose another path"):
        check_replaceable(tmp_path / "f", kind)


def test_a_model_may_replace_only_nothing_or_a_model(tmp_path):
    path = tmp_path / "m.json"
    check_replaceable(path, "model")
    path.touch()
    check_replaceable(path, "model")
    GradientBoostingRegressor(n_estimators=1).fit([[1], [2]], [1, 2]).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True))
    check_replaceable(path, "model")
    with pytest.raises(InputError, match="not a reference_sgb report"):
        check_replaceable(path, "report")
