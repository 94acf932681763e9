"""A whole problem: what is given, and a few questions about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import unexpected
from ..explain.document import Block, Document, Heading
from ..explain.examples import Example
from .question import Question, Verdict


class Draft(NamedTuple):
    """What a topic writes."""

    given: Sequence[Block]
    questions: Sequence[Question]
    example: Example | None = None


@dataclass(frozen=True, repr=False)
class Problem:
    """Print it to read it.

    Attributes:
        given: The paragraphs and tables that set it out.
        questions: Its parts, by letter.
        example: If it is about one stage on a table, the data and settings that run that stage.
    """

    topic: str
    seed: int
    title: str
    given: Sequence[Block]
    questions: Mapping[str, Question]
    example: Example | None = None

    def check(self, part: str, answer: str | float) -> Verdict:
        """Mark the answer to one part."""
        if part not in self.questions:
            raise unexpected(part, f"one of {', '.join(self.questions)}", "part")
        return self.questions[part].check(str(answer))

    def opening(self) -> Document:
        """The title and what is given."""
        return Document([Heading(f"{self.title} (seed {self.seed})"), *self.given])

    def statement(self) -> Document:
        """The opening and the questions."""
        asked = (f"({part}) {question.text}" for part, question in self.questions.items())
        return Document([*self.opening().blocks, *asked])

    def steps(self) -> Document:
        """The worked steps of every part."""
        blocks: list[Block] = []
        for part, question in self.questions.items():
            blocks += Heading(f"Steps for ({part})"), *question.steps
        return Document(blocks)

    def __repr__(self) -> str:
        return self.statement().text()
