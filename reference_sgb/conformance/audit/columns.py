"""Column sampling: whether the draws are as declared, and what a split had to beat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from math import inf, log

from .bags import TOO_UNLIKELY, log_chance
from .claim import Claim, Draws, Rules
from .verdict import Departure


def poorest_draw(
    gains: Mapping[int, float], used: Set[int], per_tree: float, per_split: float
) -> list[int]:
    """Of the sets of columns that a node could have been offered, the one with least to gain.

    The tree's draw held the columns that the tree uses. The rest of it may have been the poorest
    of the others, and the node may have been given the poorest of all those.
    """
    others = sorted(gains.keys() - used, key=gains.__getitem__)
    room = int(min(per_tree, len(gains))) - len(used)
    for_tree = sorted([*used, *others[:room]], key=lambda j: gains.get(j, -inf))
    return for_tree[: int(min(per_split, len(for_tree)))]


def draw_faults(
    rules: Rules, draws: Draws, used: Mapping[str, int], width: int
) -> Iterator[tuple[str, str, str]]:
    """A draw of the wrong size, or a split on a column that was not drawn."""
    per_tree = min(rules.columns_per_tree, width)
    seen = set(used.values()).union(draws.tree or (), *draws.nodes.values())
    if len(seen) > per_tree or (draws.tree and len(draws.tree) != per_tree):
        yield "", f"a tree with the columns {sorted(seen)}", f"only the {per_tree} drawn for it"
    for path, drawn in draws.nodes.items():
        if len(drawn) != (per_split := min(rules.columns_per_split, per_tree)):
            yield path, f"the columns {sorted(drawn)} on offer", f"{per_split} of them"
        if path in used and used[path] not in drawn:
            yield path, f"a split on column {used[path]}", f"one of those drawn, {sorted(drawn)}"


def uneven_draws(claim: Claim) -> Iterator[Departure]:
    """A column that is drawn for far too many of the roots, or far too few."""
    every_tree = [draws for stage in claim.draws.values() for draws in stage]
    roots = [drawn for draws in every_tree if (drawn := draws.nodes.get("", draws.tree))]
    times, width = Counter(j for drawn in roots for j in drawn), len(claim.data.columns)
    for column in range(width if roots else 0):
        share = times.total() / (len(roots) * width)
        if log_chance(times[column], len(roots), share) + log(2 * width) < TOO_UNLIKELY:
            found = f"column {column} drawn for {times[column]} of the {len(roots)} trees"
            yield Departure(len(claim.trees), "the columns", found, f"about {share:.0%} of them")


def are_known(claim: Claim) -> bool:
    """Whether it is known which columns every root was offered."""
    rules, width = claim.rules, len(claim.data.columns)
    every_tree: Sequence[Draws] = [draws for stage in claim.draws.values() for draws in stage]
    by_split = rules.columns_per_split < min(rules.columns_per_tree, width)
    if not by_split and rules.columns_per_tree >= width:
        return True
    return bool(every_tree) and all(d.nodes or (d.tree and not by_split) for d in every_tree)
