"""What has happened so far, at each step of a recording. It is all read off the recorded values."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reference_sgb.method.node import Node
from reference_sgb.method.splits import Candidate, Gains

from .recorder import RETURNED, Step

LANDMARKS = "bag", "gradients", "candidates", "split", "leaves", "update"
# The landmarks of the stage loop, each with the local that it has just set.
SET_IN_THE_LOOP = {"bag": "bag", "gradients": "curvatures", "leaves": "tree", "update": "scores"}


class Search(NamedTuple):
    """One node's search for a split, so far.

    Attributes:
        trying: The candidate whose gain is being worked out.
        settled: Whether the gains are final. A candidate without one has then been refused.
        decided: Whether the winner, if there is one, has been chosen.
    """

    node: Node
    gains: Gains
    candidates: Sequence[Candidate] = ()
    trying: Candidate | None = None
    settled: bool = False
    decided: bool = False
    winner: Candidate | None = None


class Scene(NamedTuple):
    """One step, with what is known by then.

    Attributes:
        search: The search in progress, or else the last one.
        n_valued: How many of the leaves have been given their values by the loss.
        landmark: The landmark that this step is, if it is one.
    """

    stack: Step
    search: Search | None = None
    n_valued: int = 0
    landmark: str | None = None

    @property
    def loop(self) -> dict[str, Any]:
        """The locals of the stage loop."""
        return self.stack[0].values

    def within(self, function: str) -> dict[str, Any] | None:
        """The locals of a function, if it is running."""
        return next((frame.values for frame in self.stack if frame.function == function), None)

    @property
    def node(self) -> Node | None:
        """The node that is being worked on."""
        if searching := self.within("find_split"):
            return searching["node"]  # type: ignore[no-any-return]
        at_a_leaf = "tree" not in self.loop and self.within("finished_tree") is None
        return self.loop.get("leaf") if at_a_leaf else None

    def nodes(self) -> dict[str, Node]:
        """The tree so far, by path from the root, parents first."""
        found, waiting = {}, [("", self.loop["root"])] if "root" in self.loop else []
        for path, node in waiting:
            found[path] = node
            waiting += zip((path + "L", path + "R"), node.children if node.rule else ())
        return found

    def has_value(self, leaf: Node) -> bool:
        """Whether a leaf's value has been found."""
        leaves = [node for node in self.loop.get("nodes", ()) if not node.children]
        valued = leaves if self.loop["newton"] else leaves[: self.n_valued]
        return any(leaf.rows is other.rows for other in valued)


def scenes(steps: Sequence[Step]) -> Iterator[Scene]:
    """One for each step."""
    before = Scene(steps[0])
    for stack in steps:
        now = Scene(stack)
        if "root" in now.loop:  # otherwise a new tree is about to start
            back_from_a_leaf = len(stack) == 1 < len(before.stack) and "leaf" in before.loop
            now = Scene(stack, _search(now, before.search), before.n_valued + back_from_a_leaf)
        before = now._replace(landmark=_landmark(now, before))
        yield before


def _search(now: Scene, search: Search | None) -> Search | None:
    _, function, _, _, values = now.stack[-1]
    if function == "all_candidates" and (search is None or search.decided):
        search = Search(now.node or values["node"], {})
    if search is None or search.decided:
        return search
    if function == "all_candidates":
        return search._replace(candidates=values.get("candidates", ()))
    if function == "gain":
        trying = now.stack[-2].values["candidates"][len(search.gains)]
        found = {trying: values[RETURNED]} if RETURNED in values else {}
        return search._replace(trying=trying, gains=search.gains | found if found else search.gains)
    if function == "best_split" and "gains" in values:
        search = search._replace(gains=values["gains"], settled=True)
        search = search._replace(decided=RETURNED in values, winner=values.get(RETURNED))
    return search._replace(trying=None) if search.trying else search


def _landmark(now: Scene, before: Scene) -> str | None:
    for landmark, name in SET_IN_THE_LOOP.items():
        if name in now.loop and name not in before.loop:
            return landmark
    if now.search and before.search and now.search.settled and not before.search.settled:
        return "candidates"
    left_divide = before.stack[-1].function == "divide" and RETURNED in before.stack[-1].values
    return "split" if left_divide else None
