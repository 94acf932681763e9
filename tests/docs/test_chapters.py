"""The promises that every chapter makes. Its experiments check themselves as the site is built."""

import re
import textwrap

import pytest

from docs.tooling import DOCS
from docs.tooling.experiments import bias_and_variance, clearly_below

CHAPTERS = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("chapters/*.md"))
}
ANSWERS = {
    f"{name}-{number}": textwrap.dedent(answer)
    for name, text in CHAPTERS.items()
    for number, answer in enumerate(re.findall(r'"Answer"\n((?:\n|    .*\n)+)', text), start=1)
}
STANDALONE = [name for name, answer in ANSWERS.items() if "session=" not in answer]


def numbers_in(text):
    return re.findall(r"-?\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", text.replace("−", "-")))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_closes_with_traps_a_summary_and_answered_exercises(name):
    text = CHAPTERS[name]
    assert re.findall(r"(?m)^## (.*)", text)[-3:] == ["Traps", "Summary", "Exercises"]
    assert len(re.findall(r"(?m)^\*\*\d\.\*\*", text)) == text.count('"Answer"') >= 2


@pytest.mark.parametrize("name", CHAPTERS)
def test_an_experiment_asserts_something_and_says_what_it_showed(name):
    for section in re.findall(r"(?ms)^## Experiment.*?(?=^## )", CHAPTERS[name]):
        assert "assert " in section and "**What it showed.**" in section, section.splitlines()[0]


@pytest.mark.parametrize("name", STANDALONE)
def test_the_answer_in_bold_is_what_its_block_prints(name, capsys):
    prose, code = re.match(r"(?s)(.*)```python.*?\n(.*)```", ANSWERS[name]).groups()
    exec(code, {})
    printed = [float(number) for number in numbers_in(capsys.readouterr().out)]
    stated = numbers_in(" ".join(re.findall(r"(?s)\*\*(.*?)\*\*", prose)))
    assert stated
    for number in stated:
        places = len(number.partition(".")[2])
        assert float(number) in [round(value, places) if places else value for value in printed]


def test_a_gap_is_clear_only_beyond_two_standard_errors():
    assert clearly_below([10, 50, 30], [11, 52, 33])  # a gap of 2, give or take 0.58
    assert not clearly_below([10, 50, 30], [10, 52, 34])  # 2, give or take 1.15
    assert not clearly_below([11, 52, 33], [10, 50, 30])


def test_bias_and_variance_by_hand():
    # The MSE is (9 + 9 + 1 + 1)/4 = 5, and the sample variance is 4/3.
    assert bias_and_variance([[7], [7], [9], [9]], [10]) == pytest.approx((11 / 3, 4 / 3))
