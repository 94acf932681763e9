"""Each topic solved in exact fractions, from the problem as it is printed and nothing else.

A solver gives the answers, and for each part the values that some named mistakes would give.
"""

import re
from decimal import Decimal
from fractions import Fraction as F
from itertools import combinations, product
from math import comb, floor


class Sheet:
    def __init__(self, problem):
        blocks = problem.statement().json()
        self.text = " ".join(block.get("text", "") for block in blocks)
        self.tables = [dict(zip(b["header"], zip(*b["rows"]))) for b in blocks if "rows" in b]

    def __getitem__(self, name):
        return [cell if cell.isalpha() else F(cell) for cell in self.tables[0][name]]

    def word(self, before):
        return re.search(before + r"(\w+)", self.text)[1]

    def number(self, before):
        return F(re.search(before + r"(\d+(\.\d+)?)", self.text)[1])


def mean(values):
    return sum(values) / len(values)


def sse(values):
    return sum((value - mean(values)) ** 2 for value in values)


def side(pairs, threshold, left):
    return [value for x, value in pairs if (x <= threshold) == left]


def best_threshold(pairs):
    """By the definition: the least squared error. It must be the only one."""
    middles = [(a + b) / 2 for (a, _), (b, _) in zip(pairs, pairs[1:])]
    errors = sorted((sse(side(pairs, t, True)) + sse(side(pairs, t, False)), t) for t in middles)
    assert errors[0][0] < errors[1][0]
    return errors[0]


def log(value):
    return F((Decimal(value.numerator) / value.denominator).ln())


def exp(value):
    return F((Decimal(value.numerator) / value.denominator).exp())


def best_split(sheet):
    pairs = list(zip(sheet["x"], sheet["y"]))
    left_over, threshold = best_threshold(pairs)
    left = sheet.number("predict at x = ") <= threshold
    answers = [threshold, sse(sheet["y"]) - left_over, mean(side(pairs, threshold, left))]
    return answers, {
        ("b", "the error that is left"): left_over,
        ("c", "the other leaf"): mean(side(pairs, threshold, not left)),
    }


def stage(sheet):
    start, rate, x = mean(sheet["y"]), sheet.number("ν = "), sheet.number("prediction at x = ")
    pairs = [(x, y - start) for x, y in zip(sheet["x"], sheet["y"])]
    threshold = sheet.number("x ≤ ")
    assert threshold == best_threshold(pairs)[1]
    asked = mean(side(pairs, threshold, sheet.word("value of the ") == "left"))
    leaf, residual = mean(side(pairs, threshold, x <= threshold)), dict(pairs)[x]
    return [start, asked, start + rate * leaf, residual - rate * leaf], {
        ("b", "fitting y"): start + asked,
        ("c", "a full step"): start + leaf,
        ("c", "the row's own residual"): start + rate * residual,
        ("d", "a stale residual"): residual,
    }


def shrinkage(sheet):
    before, full = sheet.number("rows is "), sheet.number("down to ")
    rate, wanted = sheet.number("achieve with ν = "), sheet.number("an SSE of ")

    def after(rate):  # as for a leaf whose rows have a mean residual of 1
        return full + (before - full) * (1 - rate) ** 2

    [needed] = [F(k, 100) for k in range(100) if after(F(k, 100)) == wanted]
    first = residual = sheet.number("a residual of ")
    other_rate, stages = sheet.number("fit, with ν = "), sheet.number("the next ")
    for _ in range(int(stages)):
        residual -= other_rate * residual
    return [(before - after(rate)) / (before - full), after(rate), needed, residual], {
        ("a", "a fall in proportion to ν"): rate,
        ("b", "a fall in proportion to ν"): before - rate * (before - full),
        ("d", "a stale residual"): first - stages * other_rate * first,
    }


def bag(sheet):
    start, rate, x = sheet.number("predicts "), sheet.number("ν = "), sheet.number("at x = ")
    every = [(x, y - start) for x, y in zip(sheet["x"], sheet["y"])]
    inside = [pair for pair, mark in zip(every, sheet["in the bag"]) if mark == "yes"]
    outside = [pair for pair in every if pair not in inside]
    threshold, left = best_threshold(inside)[1], sheet.word("value of the ") == "left"
    step = {x: rate * mean(side(inside, threshold, x <= threshold)) for x, _ in every}
    improvement = mean([r**2 - (r - step[x]) ** 2 for x, r in outside])
    return [threshold, mean(side(inside, threshold, left)), start + step[x], improvement], {
        ("b", "counting rows from outside the bag"): mean(side(every, threshold, left)),
        ("c", "leaving an out-of-bag row where it was"): start,
        ("d", "the wrong sign"): -improvement,
    }


def sampling(sheet):
    rows, stages = int(sheet.number("N = ")), int(sheet.number("of the first "))
    size = floor(sheet.number("q = ") * rows)
    inside = F(comb(rows - 1, size - 1), comb(rows, size))
    times = {"none": [0], "exactly": [1], "at": range(1, 9)}[sheet.word("a given row is in ")]
    histories = [h for h in product([0, 1], repeat=stages) if sum(h) in times]
    chance = sum(inside ** sum(h) * (1 - inside) ** (stages - sum(h)) for h in histories)
    pairs = [len(list(combinations(range(n), 2))) for n in (size, rows)]
    return [size, F(*pairs), chance], {("b", "treating the rows as independent"): inside**2}


def early_stopping(sheet):
    errors, patience = sheet["validation"], int(sheet.number("patience of "))
    assert all(0 < b < a for a, b in zip(sheet["training"], sheet["training"][1:]))
    stop = next(
        stage
        for stage in range(patience + 1, len(errors) + 1)
        if min(errors[stage - patience : stage]) >= min(errors[: stage - patience])
    )
    kept = errors.index(min(errors[:stop])) + 1
    return [stop, kept, errors.index(min(errors)) + 1], {
        ("b", "keeping every tree that was fitted"): stop,
        ("c", "watching the training error"): len(errors),
    }


def log_loss_leaf(sheet):
    y, p, rate = sheet["y"], sheet["p"], sheet.number("ν = ")
    total = sum(y) - sum(p)
    value = total / sum(q * (1 - q) for q in p)
    old = p[int(sheet.number("of row ")) - 1]
    odds = old / (1 - old) * exp(rate * value)
    return [total, value, odds / (1 + odds)], {
        ("a", "the wrong sign"): -total,
        ("b", "the mean pseudo-residual"): total / len(y),
        ("c", "adding the step to the probability"): old + rate * value,
    }


def poisson_leaf(sheet):
    expected = sum(years * each for years, each in zip(sheet["exposure"], sheet["frequency"]))
    ratio = sum(sheet["claims"]) / expected
    old = sheet["frequency"][int(sheet.number("for group ")) - 1]
    return [expected, log(ratio), old * exp(sheet.number("ν = ") * log(ratio))], {
        ("a", "leaving out the exposure"): sum(sheet["frequency"]),
        ("b", "the factor itself"): ratio,
        ("c", "a full step"): old * ratio,
    }


def xgboost_gain(sheet):
    classifying = "log loss" in sheet.text
    now = sheet.number("p = " if classifying else "predicted as ")
    pairs = [(x, y - now) for x, y in zip(sheet["x"], sheet["y"])]
    curvature, penalty = now * (1 - now) if classifying else 1, sheet.number("λ = ")
    left, right = (side(pairs, sheet.number("x ≤ "), which) for which in (True, False))
    a, b, whole = (
        sum(g) ** 2 / (len(g) * curvature + penalty) for g in (left, right, left + right)
    )
    return [a, a + b - whole, sum(right) / (len(right) * curvature + penalty)], {
        ("a", "leaving out λ"): sum(left) ** 2 / (len(left) * curvature),
        ("b", "leaving out the parent"): a + b,
        ("b", "the paper's factor of ½"): (a + b - whole) / 2,
    }


def solve(problem):
    """The answers by part, and the mistakes by part and name."""
    answers, mistakes = globals()[problem.topic.replace("-", "_")](Sheet(problem))
    return dict(zip("abcd", answers)), mistakes
