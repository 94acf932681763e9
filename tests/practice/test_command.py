"""`reference-sgb practice`, from a script and at a terminal."""

import io
import json
import re
import sys

import pytest

from reference_sgb.practice import TOPICS, set_problem

from .by_hand import solve

SAMPLING = "practice", "--topic", "sampling", "--seed", 4
ANSWERS, MISTAKES = solve(set_problem("sampling", 4))
INDEPENDENT = MISTAKES["b", "treating the rows as independent"]


def test_with_no_topic_they_are_listed(cli):
    status, out, _ = cli("practice")
    assert status == 0 and all(topic in out for topic in TOPICS)


def test_a_problem_is_printed_with_a_seed_that_brings_it_back(cli):
    status, out, _ = cli("practice", "--topic", "bag")
    assert status == 0 and "Steps for" not in out
    assert cli("practice", "--topic", "bag", "--seed", re.search(r"seed (\d+)", out)[1])[1] == out


def test_the_status_says_whether_the_answers_are_right(cli):
    right = [f"{part}={answer}" for part, answer in ANSWERS.items()]
    assert cli(*SAMPLING, "--answer", *right)[:2] == (0, "(a) Right.\n\n(b) Right.\n\n(c) Right.\n")
    status, out, _ = cli(*SAMPLING, "--answer", right[0], "--answer", f"B={INDEPENDENT}", "c=-1/2")
    assert status == 1 and "(a) Right." in out and "treating the rows as independent" in out


def test_json_holds_answers_only_when_the_steps_are_asked_for(cli):
    parts = json.loads(cli(*SAMPLING, "--json", "--answer", f"b={INDEPENDENT}")[1])["parts"]
    assert parts[0].keys() == {"part", "question"}
    assert parts[1]["verdict"]["trap"] == "treating the rows as independent"
    parts = json.loads(cli(*SAMPLING, "--json", "--steps")[1])["parts"]
    assert [part["answer"] for part in parts] == pytest.approx(list(map(float, ANSWERS.values())))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*SAMPLING, "--answer", "3"], "as in a=3.5"),
        ([*SAMPLING, "--answer", "a=1", "a=2"], "each part once"),
        ([*SAMPLING, "--answer", "z=3"], "one of a, b, c"),
        ([*SAMPLING, "--answer", "b=half"], "--answer b: found 'half'"),
        (["practice", "--topic", "bag", "--answer", "a=1"], "needs the --seed"),
        (["practice", "--topic", "bags"], "did you mean 'bag'"),
        (["practice", "--seed", 1], "choose a --topic"),
    ],
)
def test_bad_input(cli, arguments, message):
    status, out, error = cli(*arguments)
    assert (status, out) == (2, "") and message in error


def test_at_a_terminal_it_asks_until_told_to_quit(cli, monkeypatch):
    typed = io.StringIO(f"what\n{ANSWERS['a']}\n{INDEPENDENT}\n?\n{ANSWERS['c']}\n\nq\nunread")
    typed.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", typed)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, _ = cli(*SAMPLING)
    said = re.findall(r"Sampling chances|Right\.|known trap|Multiply:|another problem", out)
    assert said == [
        *["Sampling chances", "Right.", "known trap", "Multiply:", "Right."],
        *["another problem", "Sampling chances"],
    ]
    assert (status, typed.read()) == (0, "unread")
