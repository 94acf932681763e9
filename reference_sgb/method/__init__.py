"""The algorithm, on clean columns: no input checks, no I/O, no compatibility.

Read it in this order:

1. `boosting`: the stage loop.
2. `loss`: what the loop asks of a loss, and squared error.
3. `tree`, `growth`, `splits`: what a tree is, how it grows, and where it cuts.
4. `subsampling` and `stopping`: the bag, and when to stop.

That is the whole method. `robust`, `log_loss`, `tweedie` and `multiclass` add other
losses. `search`, `tally`, `presorted` and `rounding` reach the cut that `splits` defines
with less work.
"""
