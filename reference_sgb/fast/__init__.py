"""Shortcuts. Delete this folder, and every fit and prediction is the same, only slower.

The plain search lists every candidate split of a node, although nearly all are hopeless. The
search here rules those out cheaply, and `method.splits.best_split` chooses among what is left.

- `bands` groups each feature's sorted values into bands, once for the whole fit.
- `histograms` sums up a node's rows band by band.
- `scan` passes along the bands, and then along the rows of the few that could hold the winner.
- `levels` puts a categorical feature's levels in order.
- `rounding` bounds the error in those sums, and so in the gain of each candidate found.
- `search` returns the winner if the bounds prove it, and otherwise the plain candidates of the
  features that are still in the race.
"""
