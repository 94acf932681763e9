"""The practice page's jobs: set a problem, or mark an answer to it."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from reference_sgb import InputError
from reference_sgb.explain.document import Document
from reference_sgb.explain.examples import Example
from reference_sgb.practice import set_problem


def messages(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The seed is text, as it stands in the address. If it is empty, one is picked."""
    seed = request["seed"].strip() or None
    whole = seed and seed.isdecimal() and len(seed) < 20
    problem = set_problem(request["topic"], int(seed) if whole else seed)
    if "answer" in request:
        try:
            yield problem.check(request["part"], request["answer"])._asdict()
        except InputError:
            yield {"correct": None, "text": "Type just a number, such as 0.75, 3/4 or 75%."}
        return
    parts = [
        {"part": part, "text": question.text, "steps": Document(question.steps).html()}
        for part, question in problem.questions.items()
    ]
    given = Document(problem.given).html()
    debugger = problem.example and _debugger_address(problem.example)
    yield {
        "seed": problem.seed,
        "title": problem.title,
        "given": given,
        "parts": parts,
        "debugger": debugger,
    }


def _debugger_address(example: Example) -> str:
    rows = (f"{x},{y}" for x, y in zip(example.X["x"], example.y))
    address = {"data": "csv", "csv": "\n".join(["x,y", *rows]), **example.settings}
    if example.bags:
        address["bag"] = ",".join(map(str, example.bags[0]))
    return f"../debugger/?{urlencode(address)}"
