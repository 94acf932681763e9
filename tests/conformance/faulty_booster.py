"""A small booster that shares no code with the library, with a switch for each common bug."""

import random


def boosting_run(X, y, bug=None, subsample=1.0, stages=4, depth=2, rate=0.5):
    n, draw = len(y), random.Random(0)

    def mean(values):
        return sum(values) / len(values)

    def sse(rows):
        centre = mean([g[r] for r in rows])
        return sum((g[r] - centre) ** 2 for r in rows)

    def grow(rows, everyone, levels):
        options = []
        for j in range(len(X[0]) if levels else 0):
            order = sorted(rows, key=lambda r: X[r][j])
            for k in range(1, len(order)):
                low, high = X[order[k - 1]][j], X[order[k]][j]
                if low < high or bug == "splits between equal values":
                    options.append(
                        (sse(order[:k]) + sse(order[k:]), j, (low + high) / 2, order[:k], order[k:])
                    )
        if not options or (bug == "stops too soon" and len(rows) < n):
            value = mean([g[r] for r in (everyone if bug == "leaks out-of-bag rows" else rows)])
            h.update(dict.fromkeys(everyone, value))
            return [{"value": value}]
        _, j, threshold, left, right = sorted(options)[bug == "takes the second best"]
        sides = [[r for r in everyone if (X[r][j] <= threshold) == side] for side in (True, False)]
        return [
            {"feature": j, "threshold": threshold},
            *grow(left, sides[0], levels - 1),
            *grow(right, sides[1], levels - 1),
        ]

    start = 0.0 if bug == "starts from zero" else mean(y)
    scores, records = [start] * n, []
    for stage in range(1, stages + 1):
        bag, h = sorted(draw.sample(range(n), int(subsample * n))), {}
        if records and bug == "keeps its first bag":
            bag = records[0]["bag"]
        if stage == 1 or bug != "freezes the gradients":
            g = [(t - F) * (2 / n if bug == "scales by 2/N" else 1) for t, F in zip(y, scores)]
        tree = grow(
            bag,
            range(n),
            depth + {"one level too deep": 1, "one level too shallow": -1}.get(bug, 0),
        )
        step = rate**stage if bug == "compounds the rate" else rate
        scores = [F + step * h[row] for row, F in enumerate(scores)]
        reported = [F - start * (bug == "drops the start when predicting") for F in scores]
        records.append({"bag": bag, "tree": tree, "scores": reported})
    settings = {"loss": "squared_error", "learning_rate": rate, "max_depth": depth}
    return {
        "format": "reference_sgb run",
        "version": 1,
        "settings": settings,
        "X": X,
        "y": y,
        "start": start,
        "stages": records,
    }
