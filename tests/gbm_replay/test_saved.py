"""A replay that has been saved is not mistaken for one of our own fits."""

import pytest

from reference_sgb import InputError, audit, gbm_replay, load_model, worked_solution


@pytest.mark.parametrize("column", [list(range(60)), list("abc") * 20])
def test_a_loaded_replay_is_neither_audited_nor_written_out(column, tmp_path):
    X, y = {"x": column}, [k % 3 + k / 10 for k in range(60)]
    model = gbm_replay.GradientBoostingRegressor(n_estimators=2).fit(X, y)
    model.save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert loaded.predict(X) == model.predict(X)
    with pytest.raises(InputError, match="cannot judge this replay"):
        audit(loaded, X, y)
    with pytest.raises(InputError, match="splits three ways"):
        worked_solution(loaded, X, y)
