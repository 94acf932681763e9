"""What a fit came to, in words: shared by the terminal and the report."""

from collections.abc import Iterator

from ..studies.assessment import Assessment
from ..studies.importance import relative_influence
from .document import Block, Table

CAVEATS = {
    "test": "which played no part in the fit",
    "validation": "which also chose the stage, so this flatters the model a little",
    "training": "which the model was fitted to, so this flatters it",
}


def summary_blocks(result: Assessment) -> Iterator[Block]:
    """The rows, the stage kept, the error, and the most influential features."""
    fitted = result.model.fitted_
    counts = ", ".join(f"{n:,} {use}" for use, n in result.rows.items() if n)
    yield f"Rows: {counts}{' for having no weight or exposure' * bool(result.rows['dropped'])}."
    yield f"Kept stage {len(fitted.trees)}, and fitted that many to every row."
    yield f"Error on the {result.judged_on} rows, {CAVEATS[result.judged_on]}:"
    errors = [["boosted", f"{result.error:.6g}"], ["constant", f"{result.constant_error:.6g}"]]
    yield Table(["model", result.error_name], errors)
    if result.error >= result.constant_error:
        yield "The model does no better than a constant."
    leading = [(name, share) for name, share in relative_influence(result.model).items() if share][
        :8
    ]
    if leading:
        yield Table(["feature", "influence"], [[name, f"{share:.1%}"] for name, share in leading])
