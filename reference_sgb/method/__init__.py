"""The algorithm, on clean columns: no input checks, no files, no shortcuts.

Read it in this order:

1. `boosting`: the stage loop.
2. `loss`: what the loop asks of a loss, and squared error. `sample` holds the rows.
3. `tree`: what a tree is. `growth` and `node`: how one grows.
4. `candidates` and `splits`: the splits that a node could take, and which of them is best.
5. `subsampling` and `stopping`: the bag, and when to stop.

That is the whole of Friedman's method. The other files each add one thing, and a fit that does
not ask for that thing never enters them:

- Other losses: `robust`, `log_loss`, `multiclass` and `tweedie`.
- Modern boosting: `newton`, `monotone` and `bins`.
- Columns with many categories: `many_levels`.
"""
