"""Rows of totals are refused, and ordinary tables are not."""

import math
from random import Random

import pytest

from reference_sgb import InputError
from reference_sgb.data.csv_training import Roles
from tests.data.reading import read, table

HEADER = ["region", "age", "y"]
_random = Random(0)
GROUPS = [
    [[region, _random.randint(20, 70), _random.randint(200, 800)] for _ in range(8)]
    for region in ("east", "north", "south")
]
ROWS = [row for group in GROUPS for row in group]


def total(rows, label="Gesamt", age=""):
    return [label, age, sum(row[2] for row in rows)]


BELOW = [row for group in GROUPS for row in (*group, total(group, f"{group[0][0]} Ergebnis"))]
ABOVE = [row for group in GROUPS for row in (total(group, group[0][0], 45), *group)]
PAIRS = [ROWS[k : k + 2] for k in range(0, 24, 2)]
PROFITS = [[region, age, y - 480] for region, age, y in ROWS]
THIRDS = [[region, age, y / 3] for region, age, y in ROWS]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([*ROWS, total(ROWS, "")], 26),
        ([*ROWS, total(ROWS, "north", 45)], 26),
        ([total(ROWS, "合計"), *ROWS], 2),
        ([*ROWS[:9], total(ROWS, "World"), *ROWS[9:]], 11),
        ([*ROWS, total(ROWS), ["Mittelwert", 45, 500]], 26),
        ([*ROWS, ["Gesamt", sum(row[1] for row in ROWS), 500]], 26),
        ([*PROFITS, total(PROFITS)], 26),
        ([[a, b, round(y, 1)] for a, b, y in (*THIRDS, total(THIRDS))], 26),
        ([*ROWS[1:], total(ROWS, "Total")], 25),
        ([*THIRDS, ["north", 45, round(total(THIRDS)[2])]], 26),
        ([*([a, b, round(y)] for a, b, y in THIRDS), total(THIRDS, "north", 45)], 26),
        ([["World", 45, total(ROWS)[2] + 150], *([f"c{a}{y}", a, y] for _, a, y in ROWS)], 2),
        ([*ROWS[:3], total(ROWS[:3])], 5),
        (BELOW, 10),
        (BELOW[:-1], 10),
        ([*BELOW, total(ROWS)], 10),
        ([total(ROWS), *BELOW], 11),
        (ABOVE, 2),
        ([row for pair in PAIRS for row in (*pair, total(pair, "both", 45))], 4),
        ([["west", 30, 77], total([[0, 0, 77]]), *BELOW], 12),
    ],
)
def test_totals_are_known_by_their_arithmetic(rows, line):
    with pytest.raises(InputError, match=f"line {line}: looks like a row of totals.*--keep-totals"):
        read(table(HEADER, *rows))
    assert len(read(table(HEADER, *rows), Roles("y", keep_totals=True)).X["age"]) == len(rows)


SEQUENCES = {
    "counting": lambda k: k + 1,
    "multiples of pi": lambda k: round((k + 1) * math.pi, 4),
    "squares": lambda k: k * k,
    "doubling": lambda k: 2**k,
    "fibonacci": lambda k: round(((1 + 5**0.5) / 2) ** (k + 1) / 5**0.5),
    "repeating": lambda k: k % 4,
    "alternating": lambda k: (-1) ** k * k,
    "constant": lambda k: 5,
}


@pytest.mark.parametrize("name", SEQUENCES)
def test_a_toy_table_is_not_refused(name):
    for n in range(3, 40):
        y = [SEQUENCES[name](k) for k in range(n)]
        assert read(table("xy", *enumerate(y))).arguments["y"] == y


def test_a_firm_called_total_is_data():
    assert len(read(table(HEADER, *ROWS, ["Total", 45, 790])).arguments["y"]) == 25


def test_a_large_claim_near_the_sum_of_the_rest_is_data():
    assert len(read(table(HEADER, *ROWS, ["north", 45, total(ROWS)[2] + 150])).X["age"]) == 25


def test_random_tables_are_not_refused():
    random = Random(1)
    draws = [
        lambda: random.randint(-5, 5),
        lambda: int(random.expovariate(1)),
        lambda: round(random.lognormvariate(5, 2), 2),
        lambda: round(random.gauss(0, 1), 2),
    ]
    for _ in range(100):
        rows = sorted([draw() for draw in draws] for _ in range(random.randint(20, 100)))
        assert len(read(table("abcy", *rows)).X["a"]) == len(rows)
