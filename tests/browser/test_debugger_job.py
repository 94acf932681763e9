"""What the debugger is sent, checked against hand calculations."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from reference_sgb.practice import TOPICS, set_problem

from .jobs import Debugging, ask, column

FOUR = "x,y\n1,0\n2,0\n3,1\n4,1"


def notes(view):
    return [row["note"] for row in view["candidates"]["rows"]]


def test_the_six_rows_landmark_by_landmark():
    recording = Debugging()
    bag = recording.at("bag")
    assert column(bag["rows"], "bag") == ["in", "in", "out", "in", "in", "out"]
    assert ("g" in bag["rows"]["header"], bag["candidates"], bag["tree"]) == (False, None, "")
    assert column(recording.at("gradients")["rows"], "g") == ["2", "0", "-2", "4", "1", "-1"]

    listed = recording.at("candidates")
    assert column(listed["candidates"], "split") == ["x ≤ 1.5", "x ≤ 3", "x ≤ 4.5"]
    assert column(listed["candidates"], "gain") == ["0.083333", "2.25", "0.75"]
    assert notes(listed) == ["", "", ""]

    split = recording.at("split")
    assert notes(split) == ["", "wins", ""]
    assert column(split["rows"], "node") == ["left", "left", "", "right", "right", ""]
    assert "beats the 0.75 of x ≤ 4.5" in split["narration"]
    assert "2×2/(2 + 2) × (1 − 2.5)² = 2.25" in split["narration"]
    assert "no value yet" in split["tree"]
    assert "value 2.5" in recording.at("leaves")["tree"]
    assert column(recording.at("update")["rows"], "new F") == ["10.2"] * 3 + ["10.5"] * 3


def test_gains_and_leaf_values_arrive_one_at_a_time():
    views = list(Debugging().views())
    gains = [sum(map(bool, column(v["candidates"], "gain"))) for v in views if v["candidates"]]
    assert gains == sorted(gains)
    assert set(gains) == {0, 1, 2, 3}
    split = [view["tree"] for view in views if "x ≤ 3" in view["tree"]]
    values = [("value 1" in tree) + ("value 2.5" in tree) for tree in split]
    assert values == sorted(values)
    assert set(values) == {0, 1, 2}


def test_each_tree_of_a_stage_has_its_landmarks_once():
    landmarks = Debugging(csv="x,y\n1,a\n2,b\n3,c", max_depth=1).outline["landmarks"]
    assert [len(steps) for steps in landmarks.values()] == [1, 3, 3, 3, 3, 3]


def test_a_later_stage_opens_with_none_of_the_last_ones_values():
    recording = Debugging(data="eight-points", stage=2)
    first = recording.view(0)
    assert not {"bag", "gradients", "tree", "scores"} & {v["name"] for v in first["values"]}
    assert column(first["rows"], "F") == ["3.5"] * 4 + ["6"] * 4
    assert {v["name"]: v["text"] for v in recording.at("bag")["values"]}["number"] == "2"


def test_newtons_gain_with_a_penalty():
    """At F = 0, g = ±1/2 and h = 1/4. Each half has similarity 1²/(1/2 + 1), and the whole 0."""
    recording = Debugging(
        csv=FOUR, loss="log_loss", boosting="newton", l2_regularization=1, init=0, max_depth=1
    )
    split = recording.at("split")
    assert column(split["rows"], "h") == ["0.25"] * 4
    assert column(split["candidates"], "gain") == ["0.34286", "1.3333", "0.34286"]
    assert "0.66667 + 0.66667 − 0 = 1.3333" in split["narration"]
    assert "value -0.66667" in recording.at("leaves")["tree"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"min_samples_leaf": 2}, ["too few rows", "", "too few rows"]),
        ({"monotonic_cst": -1}, ["goes the wrong way"] * 3),
        (
            {"boosting": "newton", "min_split_gain": 0.5},
            ["gains too little", "", "gains too little"],
        ),
    ],
)
def test_a_refused_candidate_says_why(settings, expected):
    assert notes(Debugging(csv=FOUR, **settings).at("candidates")) == expected


def test_a_tie_is_explained():
    split = Debugging(csv="x,y\n1,0\n2,3\n3,0").at("split")
    assert notes(split) == ["wins", "tied"]
    assert "a tie goes to the first" in split["narration"]


def test_gradients_with_a_common_level_are_shown_as_they_are():
    split = Debugging(csv="x,y\n1,1001\n2,1002\n3,1006", init=0).at("split")
    assert column(split["candidates"], "left mean g") == ["1001 (1)", "1001.5 (2)"]


def test_every_value_opens_down_to_its_numbers():
    recording = Debugging(data="sine", max_depth=1)
    values = {v["name"]: v for v in recording.at("candidates", opened=["/gains"])["values"]}
    gains = values["gains"]["parts"]
    assert len(gains) > 100
    assert all(part["name"].startswith("x0 ≤ ") and float(part["text"]) >= 0 for part in gains)
    opened = ["/root", "/root/children", "/root/children/0", "/root/children/0/rows"]
    entry = {"parts": recording.at("leaves", opened=opened)["values"]}
    for path in opened:
        [entry] = [part for part in entry["parts"] if part["path"] == path]
    assert len(entry["parts"]) == int(entry["text"].strip("<list of>")) > 12


@pytest.mark.parametrize(
    "form",
    [
        {"csv": "a,b,y\n1,,2\n,u,5\n3,v,1\n4,u,9", "max_leaf_nodes": 3, "max_features": 1},
        {"csv": "x,y\n1,a\n2,b\n3,c", "max_depth": 1, "subsample": 0.7, "stage": 2},
        {"csv": FOUR, "loss": "poisson", "boosting": "newton", "monotonic_cst": 1, "max_bins": 3},
        {"csv": FOUR, "loss": "huber", "monotonic_cst": 1},
    ],
)
def test_every_step_has_a_view(form):
    for view in Debugging(**form).views():
        assert view["narration"].endswith(".")


def test_a_given_bag_is_stage_ones_alone():
    assert column(Debugging(csv=FOUR, bag="0,3").at("bag")["rows"], "bag") == [
        *("in", "out", "out", "in")
    ]
    assert "all 4 rows" in Debugging(csv=FOUR, bag="0,3", stage=2).at("bag")["narration"]
    assert Debugging(csv=FOUR, bag="4").refusal.startswith("Stage 1's bag: found 4")


def test_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("debugger.recorder.MOST_STEPS", 1000)
    assert "over 1,000 lines" in Debugging(data="sine", stage=9).refusal
    rows = "\n".join(f"{k % 7},{k % 5}" for k in range(121))
    assert "121 rows" in Debugging(csv=f"x,y\n{rows}").refusal


@pytest.mark.parametrize("topic", TOPICS)
def test_a_practice_problems_link_opens_its_own_stage(topic):
    for seed in range(5):
        [problem] = ask("practice", {"topic": topic, "seed": str(seed)})
        if example := set_problem(topic, seed).example:
            recording = Debugging(**dict(parse_qsl(urlsplit(problem["debugger"]).query)))
            assert recording.refusal is None
            rows = recording.at("update")["rows"]
            assert list(map(float, column(rows, "y"))) == example.y
            if example.bags:
                in_bag = [k for k, cell in enumerate(column(rows, "bag")) if cell == "in"]
                assert in_bag == list(example.bags[0])
        else:
            assert problem["debugger"] is None
