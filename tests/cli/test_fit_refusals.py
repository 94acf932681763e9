"""Tables that `fit` refuses, and that the remedy which it names does work."""

import pytest

from tests.cli.running import refusal, write

FIT = "fit", "t.csv", "--target", "y", "--stages", 1
EVERY_ROW = "--test-fraction", 0, "--validation-fraction", 0


@pytest.mark.parametrize("y", [[1.5, 2.5], "aab", "abcc"])
def test_too_few_rows_to_hold_any_out(cli, y):
    write("t.csv", "xy", *enumerate(y))
    assert " ".join(map(str, EVERY_ROW)) in refusal(cli, *FIT)
    assert cli(*FIT, *EVERY_ROW)[0] == 0


def test_a_target_of_text_that_rarely_repeats(cli):
    write("t.csv", "xy", *([k, f"3:{k + 10}:07"] for k in range(25)))
    assert "25 different texts in 25 rows, such as '3:10:07'" in refusal(cli, *FIT)
    assert cli(*FIT, *EVERY_ROW, "--categorical", "y")[0] == 0


def test_a_loss_for_classes_on_amounts(cli):
    write("t.csv", "xy", *([k, k / 8] for k in range(25)))
    message = refusal(cli, *FIT, "--loss", "log_loss")
    assert "25 different values; expected at most 10 classes" in message
    assert "no --loss" in message


@pytest.mark.parametrize(
    ("option", "size", "message"),
    [("--offset", 900, "line 2, column 'e': found 900"), ("--exposure", 1e-320, "overflowed")],
)
def test_a_known_part_that_overflows(cli, option, size, message):
    write("t.csv", "xey", *([k, 1 if k % 2 else size, k * k % 7 + 1] for k in range(25)))
    assert message in refusal(cli, *FIT, "--loss", "gamma", option, "e")
