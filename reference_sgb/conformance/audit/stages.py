"""Following a claim from its start value, stage by stage, to the first departure."""

from collections.abc import Iterator, Sequence
from math import exp, fsum, inf, log

from .bags import TOO_UNLIKELY, bag_departures, not_checked_in
from .claim import Claim, Data, Draws
from .columns import are_known, uneven_draws
from .leaves import leaf_faults, step_tolerance, within
from .losses import Loss, Row, Step, exactly, log_odds_of_class
from .precision import in_float32
from .routing import leaf_values, visits
from .search import Gradients
from .splits import SplitAudit, Tally
from .verdict import Audit, Departure

NEGLIGIBLE = 1e-14  # a gain this small, relative to the first stage's gradients, need not be taken
Scores = Sequence[Sequence[float]]  # for each start, a score for each row


def judge(claim: Claim) -> Audit:
    """The verdict on a claim."""
    tally = Tally()
    departure = next(_departures(claim, tally), None)
    after = ["anything after this departure"] if departure else []
    not_checked = (*after, *_not_checked(claim), *claim.not_checked)
    counts = tally.splits, tally.ties, tally.leaves, tally.closest
    return Audit(departure, *counts, not_checked, claim.hint if departure else None)


def _departures(claim: Claim, tally: Tally) -> Iterator[Departure]:
    data, rules = claim.data, claim.rules
    yield from _start_departures(claim)
    if claim.bags:
        yield from bag_departures(claim.bags)
    yield from uneven_draws(claim)
    binned = [
        rules.bins[j].of(column.values) if j in rules.bins else column.values
        for j, column in enumerate(data.columns)
    ]
    scores = [_rounded(claim, [start + o for o in data.offsets]) for start in claim.starts]
    rate = 1.0 if claim.conventions.leaves_are_shrunk else rules.rate
    negligible = None
    for stage, trees in enumerate(claim.trees, start=1):
        bag = claim.bags.rows[stage - 1] if claim.bags else range(len(data.y))
        for k, tree in enumerate(trees):
            rows = _rows(data, scores, k)
            gradients = Gradients(claim, rules.loss.at_stage(rows, bag), rows)
            if negligible is None:
                squares = fsum(g * g / h for g, h in zip(gradients.g, gradients.h) if h)
                negligible = NEGLIGIBLE * squares / (fsum(gradients.h) or inf)
            nodes = visits(tree, data.columns, bag)
            drawn = claim.draws[stage][k] if stage in claim.draws else Draws(None, {})
            splits = SplitAudit(claim, binned, gradients, nodes, drawn, negligible, tally)
            leaves = leaf_faults(claim, gradients, nodes, splits.inherited, tally)
            for path, found, expected in (
                f for faults in (splits.faults(), leaves) for f in faults
            ):
                node = " → ".join(["root", *("left" if turn == "L" else "right" for turn in path)])
                yield Departure(stage, f"class {k}, " * (len(trees) > 1) + node, found, expected)
        steps = [_rounded(claim, [rate * v for v in leaf_values(t, data.columns)]) for t in trees]
        scores = [_rounded(claim, [F + d for F, d in zip(*pair)]) for pair in zip(scores, steps)]
        yield from _score_departures(claim, stage, scores)
    if tally.log_luck < TOO_UNLIKELY:
        found = "that every root splits on the best of all the columns"
        yield Departure(len(claim.trees), "the columns", found, "only some columns to be drawn")


def _rounded(claim: Claim, numbers: list[float]) -> list[float]:
    return in_float32(numbers) if claim.conventions.precision.single_scores else numbers


def _rows(data: Data, scores: Scores, k: int) -> list[Row]:
    """The rows as tree k of a stage sees them."""
    if len(scores) == 1:
        return list(map(Row, data.y, scores[0], data.weights))
    return [
        Row(float(y == k), log_odds_of_class(k, row_scores), w)
        for y, row_scores, w in zip(data.y, zip(*scores), data.weights)
    ]


def best_starts(data: Data, loss: Loss, n_scores: int) -> list[Step]:
    """The constants of least loss. For many classes, the log of each one's share."""
    if n_scores == 1:
        return [loss.start(_rows(data, [data.offsets], 0))]
    totals = [fsum(w for y, w in zip(data.y, data.weights) if y == k) for k in range(n_scores)]
    return [exactly(log(total / fsum(totals)) if total else -inf) for total in totals]


def _start_departures(claim: Claim) -> Iterator[Departure]:
    data, starts, loss = claim.data, claim.starts, claim.rules.loss
    steps = claim.rules.init or best_starts(data, loss, len(starts))
    # Adding one number to every class's score changes no probability.
    differences = [start - step.middle for start, step in zip(starts, steps)]
    common = fsum(differences) / len(starts) if len(starts) > 1 else 0.0
    scores = [[step.middle + offset for offset in data.offsets] for step in steps]
    for k, (start, step) in enumerate(zip(starts, steps)):
        # Judge it as a step from the right value, so that a large common level buys no slack.
        gradients = Gradients(claim, loss, _rows(data, scores, k))
        tolerance = step_tolerance(claim, gradients, range(len(data.y)), 0.0)
        tolerance += claim.conventions.precision.terms * abs(start)
        if not within(start - common, step, tolerance):
            yield Departure(0, "the start", f"{start:.12g}", f"{step.middle + common:.12g}")


def _score_departures(claim: Claim, stage: int, scores: Scores) -> Iterator[Departure]:
    data, precision, shift = claim.data, claim.conventions.precision, 0.0
    if claim.rules.balance:
        predicted = fsum(w * exp(F) for w, F in zip(data.weights, scores[0]))
        shift = log(fsum(w * y for w, y in zip(data.weights, data.y)) / predicted)
    if not abs(claim.shifts.get(stage, shift) - shift) <= precision.values:
        yield Departure(stage, "the balance", f"{claim.shifts[stage]:.12g}", f"{shift:.12g}")
    made_of = "the start plus its shrunken leaves" + ", balanced" * claim.rules.balance
    for theirs, ours in zip(claim.scores.get(stage, ()), scores):
        level = max(map(abs, ours)) + max(map(abs, data.offsets))
        rounding = max(precision.terms, precision.scores) * level * stage**0.5
        allowed = precision.values * (max(ours) - min(ours)) + rounding
        for row, found, score, offset in zip(data.rows, theirs, ours, data.offsets):
            if not abs(found - (expected := score - offset + shift)) <= allowed:
                expectation = f"{expected:.12g}, {made_of}"
                yield Departure(stage, f"row {row}", f"the score {found:.12g}", expectation)


def _not_checked(claim: Claim) -> Iterator[str]:
    rules, conventions = claim.rules, claim.conventions
    yield "when the fit stopped, and which of two tied splits was taken"
    if not claim.scores:
        yield "the program's own predictions, as none were given"
    if not conventions.midpoints and len(rules.bins) < sum(
        not column.categorical for column in claim.data.columns
    ):
        yield "where a threshold lies between two neighbouring values"
    if not conventions.missing_follows_weight:
        yield "where a missing value or unseen level goes, at a node that was fitted to none"
    if claim.bags:
        yield from not_checked_in(claim.bags)
    if not are_known(claim):
        yield "which columns were drawn: each split is only the best of some possible draw"
    if conventions.pruned_gain:
        yield "whether a pruned branch held a split that should have kept it"
