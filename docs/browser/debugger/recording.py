"""A recorded stage, and what the page shows at each of its steps."""

from collections.abc import Collection
from math import nan
from typing import Any

from wording import rule_text, tree_of

from reference_sgb.estimators.failures import check_finite
from reference_sgb.estimators.problem import Problem
from reference_sgb.explain.numbers import decimal
from reference_sgb.explain.tree_diagram import features_with_gaps, tree_diagram
from reference_sgb.method.node import Node

from .contest import Contest
from .narration import narration
from .recorder import RETURNED, Frame, Step
from .rows import rows_table
from .scenes import LANDMARKS, Scene, scenes
from .values import outline, summary


class Recording:
    """Steps and frames are numbered from 0."""

    def __init__(self, problem: Problem, steps: list[Step]) -> None:
        self.problem, self.scenes = problem, list(scenes(steps))
        searched = {scene.search.node for scene in self.scenes if scene.search}
        self.contests = {node: Contest(node, problem) for node in searched}
        settled = (s.search for s in self.scenes if s.search and s.landmark == "candidates")
        for search in settled:
            check_finite(*search.gains.values(), self.contests[search.node].squared_error)

    def outline(self) -> dict[str, Any]:
        """What the page needs in order to move about."""
        tree_depth = max(len(path) for path in self.scenes[-1].nodes())
        return {
            "lines": max(len(self.problem.training.y), 4 * tree_depth + 3),  # of the pictures
            "depths": [len(scene.stack) for scene in self.scenes],
            "returns": [RETURNED in scene.stack[-1].values for scene in self.scenes],
            "landmarks": {
                name: [step for step, scene in enumerate(self.scenes) if scene.landmark == name]
                for name in LANDMARKS
            },
        }

    def view(self, step: int, depth: int, opened: Collection[str]) -> dict[str, Any]:
        """The pictures at one step, and the values of one frame."""
        scene = self.scenes[step]
        search, frame = scene.search, scene.stack[depth]
        contest = search and self.contests[search.node]
        earlier = self._earlier(step, depth)
        values = [outline(name, value, opened) for name, value in frame.values.items()]
        if earlier:
            were = {name: summary(value) for name, value in earlier.values.items()}
            values = [v | {"changed": v["text"] != were.get(v["name"])} for v in values]
        return {
            "stack": [{"name": f"{f.file}:{f.function}", "line": f.line} for f in scene.stack],
            "depth": depth,
            "values": values,
            "narration": narration(scene, self.problem, contest),
            "rows": rows_table(scene, self.problem),
            "candidates": search and contest and contest.table(search),
            "searched": search and self._whose(search.node, scene),
            "tree": self._tree(scene),
            "focus": _focus(scene),
        }

    def _earlier(self, step: int, depth: int) -> Frame | None:
        """The same call, at the step before in which it was the innermost."""
        frame = self.scenes[step].stack[depth]
        innermost = (scene.stack[-1] for scene in reversed(self.scenes[:step]))
        return next((other for other in innermost if other.call == frame.call), None)

    def _whose(self, node: Node, scene: Scene) -> str:
        nodes = scene.nodes()
        path = _path_of(node, nodes)
        if not path or (rule := nodes[path[:-1]].rule) is None:
            return "for the root" * (path == "")
        side = "left" if path[-1] == "L" else "right"
        return f"for the {side} side of {rule_text(rule, self.problem.features)}"

    def _tree(self, scene: Scene) -> str:
        if not (nodes := scene.nodes()):
            return ""
        problem, scale = self.problem, max(map(abs, scene.loop["sample"].scores))

        def value_of(leaf: Node) -> float:
            return leaf.value if scene.has_value(leaf) else nan

        def has_note(node: Node) -> bool:
            return not node.rule and (problem.settings.newton or not scene.has_value(node))

        def note(leaf: Node) -> str:
            gradient, curvature, _ = leaf.totals
            if problem.settings.newton:
                return f"G {decimal(gradient, scale)}, H {decimal(curvature)}"
            return f"mean g {decimal(gradient / curvature, scale)}"

        return tree_diagram(
            tree_of(list(nodes.values()), value_of),
            problem.features,
            rate=problem.rate if "tree" in scene.loop else 1,
            marked=_path_of(scene.node, nodes) if scene.node else None,
            notes={path: note(node) for path, node in nodes.items() if has_note(node)},
            gaps=features_with_gaps(problem.columns),
            show=lambda value: decimal(value, scale),
        ).html()


def _path_of(node: Node, nodes: dict[str, Node]) -> str | None:
    return next((path for path, other in nodes.items() if other.rows is node.rows), None)


def _focus(scene: Scene) -> str:
    """The picture to show on a screen that has room for only one."""
    if "root" not in scene.loop or "scores" in scene.loop:
        return "rows"
    search, node = scene.search, scene.within("find_split") and scene.node
    return "candidates" if search and node and node.rows is search.node.rows else "tree"
