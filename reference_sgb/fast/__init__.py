"""Shortcuts. Delete this folder, and every fit and prediction is the same, only slower.

The plain search lists every candidate split of a node, although nearly all are hopeless. The
search here rules those out cheaply, and `method.splits.best_split` chooses among what is left.

- `ideal` settles most nodes of a few rows at once. The rest is for all other nodes.
- `summaries` sums up each node, as sorted rows (`orders`) or as `histograms` over `bands`.
- `features` takes a `scan` along each feature, for the candidates that score near the best.
  `row_scan` does that sooner without weights, `band_scan` skips whole bands, and `levels` puts a
  categorical feature in order first.
- `rounding` bounds the error in the sums, and so the gain of each candidate found. `clipping` has a
  closer bound for constrained fits.
- `search` returns the winner if the bounds prove it. If not, it returns the plain search's own
  candidates for all that are still in the race. `handover` builds both.

`prediction` is apart from the rest: it sends many rows through fitted trees at once.
"""
