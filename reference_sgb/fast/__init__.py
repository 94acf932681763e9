"""Shortcuts. Delete this folder, and every fit and prediction is the same, only slower.

The plain search lists every candidate split of a node, although nearly all are hopeless. The
search here rules those out cheaply, and `method.splits.best_split` chooses among what is left.

- `summaries` sums up each node, as sorted rows or as `histograms` over `bands` of values.
- `features` takes a `scan` along each feature, for the candidates that score near the best.
  `band_scan` skips whole bands, and `levels` puts a categorical feature in order first.
- `rounding` bounds the error in the sums, and so the gain of each candidate found. `clipping` has a
  closer bound for constrained fits.
- `search` returns the winner if the bounds prove it. If not, it returns the plain search's own
  candidates for all that are still in the race. `handover` builds both.

`prediction` is apart from the rest: it sends many rows through fitted trees at once.
"""
