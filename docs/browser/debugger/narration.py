"""What the code is doing at a step, for someone who does not read Python."""

from reference_sgb.estimators.problem import Problem
from reference_sgb.explain.loss_notes import leaf_working, notes_on
from reference_sgb.explain.numbers import decimal

from .contest import Contest
from .scenes import Scene

DOING = {
    "draw_bag": "Go down the list, and take each with probability (places left)/(entries left).",
    "root_node": "Put all the bag's rows in one node, the root of the new tree.",
    "grow": "Look at each new leaf in turn, and split it if it may be split.",
    "find_split": "May this node be split? If so, list its candidates and take the best.",
    "all_candidates": "List the candidates: each way to part this node's rows by one feature.",
    "Node.is_pure": "Do the node's rows all ask for the same step? If so, no split can help.",
    "histogram": "Sort the node's rows by one feature, and add up the gradients at each value.",
    "threshold_candidates": "Each gap between two neighbouring values is a candidate split.",
    "running_totals": "Add up the gradients to the left of each gap, and those to its right.",
    "candidates_with_missing": "Try each threshold with the missing values on either side.",
    "level_candidates": "Order the levels by mean gradient. Each gap in that order is a candidate.",
    "best_split": "Work out each candidate's gain: how much better two leaves fit than one.",
    "Penalties.revised_gains": "Work each gain out again with the penalties, which may refuse it.",
    "Monotone.revised_gains": "Refuse any candidate that goes against a monotone constraint.",
    "LevelCharge.revised_gains": "Charge a split among many levels what luck alone would gain.",
    "Penalties.prepare": "Give each new node its value, shrunk by the penalties.",
    "Monotone.bound_children": "Set bounds on the two sides' values, to keep the tree monotone.",
    "ColumnSampling.prepare": "Draw the columns that each new node may split on.",
    "finished_tree": "Keep the tree's rules and its leaves' values, and forget its rows.",
    "add_tree": "Send every row down the tree, in the bag or not, to find its leaf.",
}


def narration(scene: Scene, problem: Problem, contest: Contest | None) -> str:
    """The sentence for the innermost thing that has one."""
    search, node = scene.search, scene.node
    if search and contest and node and node.rows is search.node.rows and scene.within("find_split"):
        if search.trying:
            return contest.trial(search.trying)
        if search.decided:
            return contest.outcome(search)
        if search.settled:
            if not search.gains:
                return contest.outcome(search)
            return "Every candidate that is allowed now has its gain. The highest will win."
    if scene.stack[-1].function == "find_split" and (why := _why_a_leaf(scene)):
        return why
    for frame in reversed(scene.stack):
        if frame.function in DOING:
            return DOING[frame.function] + _leaf_limit(problem) * (frame.function == "grow")
    return _in_the_loop(scene, problem)


def _why_a_leaf(scene: Scene) -> str:
    node, limits = scene.stack[-1].values["node"], scene.loop["settings"]
    if node.depth >= limits.max_depth:
        return f"This node is at depth {node.depth}, which is the limit, so it stays a leaf."
    if len(node.rows) < 2 * limits.min_leaf:
        return "This node has too few rows to make two leaves, so it stays one."
    return ""


def _leaf_limit(problem: Problem) -> str:
    most = problem.settings.max_leaf_nodes
    return f" With room for {most} leaves, the splits that gain least are given up." * bool(most)


def _in_the_loop(scene: Scene, problem: Problem) -> str:
    loop, n_rows = scene.loop, len(problem.training.y)
    if "scores" in loop:
        return (
            "Every row, in the bag or not, has moved by its step: the value of its leaf times the "
            f"learning rate, {decimal(problem.rate)}."
        )
    if "nodes" in loop:
        return _at_the_leaves(scene, problem)
    if "root" in loop:
        return "Grow a tree from the root, to group the rows whose gradients are alike."
    if "gradients" in loop:
        notes = notes_on(loop["stage_loss"])
        curvature = f" The curvature is {notes.curvature}." * loop["newton"]
        return f"Each row's g says which way its score should move: {notes.gradient}.{curvature}"
    if "k" in loop:
        label = problem.classes[loop["k"]] if problem.classes and len(loop["samples"]) > 1 else None
        whose = "" if label is None else f"This tree is for the class {label}, against the rest. "
        return f"{whose}Find each row's negative gradient, g, from its target y and its score F."
    if "bag" not in loop:
        return "Each row has a target y and a score F, the model so far. A stage starts with a bag."
    if len(loop["bag"]) == n_rows:
        return f"The bag holds all {n_rows} rows, so every row helps to choose the tree."
    return f"The bag holds {len(loop['bag'])} of the {n_rows} rows. Only they choose the tree."


def _at_the_leaves(scene: Scene, problem: Problem) -> str:
    loop, leaf, formula = scene.loop, scene.node, notes_on(scene.loop["stage_loss"]).leaf
    if loop["newton"]:
        refined = ", after any penalties and bounds" * loop["root"].penalised
        return f"Each leaf's value is its Newton step, G/H{refined}."
    if leaf is None:
        return f"The splits are chosen. Each leaf's value is {formula}."
    working = leaf_working(
        loop["stage_loss"], loop["sample"].only(leaf.rows), problem.rate, decimal
    )
    return f"A leaf's value is {formula}. In this leaf: {working}."
