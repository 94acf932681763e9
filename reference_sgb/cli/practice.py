"""`reference-sgb practice`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from ..errors import InputError, unexpected
from ..explain.document import Block, Document, Table
from ..practice import TOPICS, Problem, Question, Verdict, set_problem

HOW_TO_ANSWER = "Answer with a decimal or a fraction. Type ? for the steps, or q to quit."


def run(arguments: Namespace) -> int:
    """Ask the questions at a terminal. Otherwise print the problem, or mark the answers given."""
    if arguments.topic is None:
        return _list_topics(arguments)
    if arguments.answer and arguments.seed is None:
        raise InputError("--answer needs the --seed of the problem that you are answering")
    problem = set_problem(arguments.topic, arguments.seed)
    verdicts = _marked(problem, arguments.answer or [])
    if arguments.json:
        print(json.dumps(_as_json(problem, verdicts, arguments.steps), indent=2))
    elif verdicts or arguments.steps:
        blocks: list[Block] = [f"({part}) {verdict.text}" for part, verdict in verdicts.items()]
        if arguments.steps:
            blocks = [*problem.statement().blocks, *blocks, *problem.steps().blocks]
        print(Document(blocks))
    elif sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        while _ask_all(problem):
            problem = set_problem(problem.topic)
    else:
        command = f"reference-sgb practice --topic {problem.topic} --seed {problem.seed}"
        print(f"{problem}\n\nCheck:  {command} --answer a=… b=…\nSteps:  {command} --steps")
    return 0 if all(verdict.correct for verdict in verdicts.values()) else 1


def _list_topics(arguments: Namespace) -> int:
    if arguments.seed is not None or arguments.answer or arguments.steps:
        raise InputError(f"choose a --topic: {', '.join(TOPICS)}")
    titles = {name: topic.title for name, topic in TOPICS.items()}
    table = Table(["topic", "what it practises"], list(titles.items()))
    hint = "Start with: reference-sgb practice --topic best-split"
    print(json.dumps({"topics": titles}, indent=2) if arguments.json else Document([table, hint]))
    return 0


def _marked(problem: Problem, answers: Sequence[str]) -> dict[str, Verdict]:
    verdicts = {}
    for text in answers:
        part, equals, answer = text.partition("=")
        part = part.strip("() ").lower()
        if not equals or part in verdicts:
            raise unexpected(text, "each part once, with its answer, as in a=3.5 b=2/3", "--answer")
        try:
            verdicts[part] = problem.check(part, answer)
        except InputError as error:
            raise InputError(error.problem, f"--answer {part}") from None
    return verdicts


def _as_json(problem: Problem, verdicts: dict[str, Verdict], steps: bool) -> dict[str, object]:
    parts = []
    for part, question in problem.questions.items():
        entry: dict[str, object] = {"part": part, "question": question.text}
        if part in verdicts:
            entry["verdict"] = verdicts[part]._asdict()
        if steps:
            entry |= {
                "answer": round(question.answer, 12),
                "steps": Document(question.steps).json(),
            }
        parts.append(entry)
    heading = {"topic": problem.topic, "seed": problem.seed, "title": problem.title}
    return {**heading, "given": Document(problem.given).json(), "parts": parts}


def _ask_all(problem: Problem) -> bool:
    """Go through a problem with the learner. Say whether they want another."""
    print(f"\n{problem.opening()}\n\n{HOW_TO_ANSWER}")
    for part, question in problem.questions.items():
        print(f"\n{Document([f'({part}) {question.text}'])}")
        if not _ask(question):
            return False
    print("\nPress Enter for another problem, ? for all the steps, or q to quit.")
    while (reply := _reply()) == "?":
        print(f"\n{problem.steps()}\n")
    return reply is not None


def _ask(question: Question) -> bool:
    """Ask until the answer is right or the steps are shown. Say whether to go on."""
    while (reply := _reply()) is not None:
        if reply == "?":
            print(f"\n{Document(question.steps)}")
            return True
        try:
            verdict = question.check(reply)
        except InputError:
            print(HOW_TO_ANSWER)
            continue
        print(Document([verdict.text]))
        if verdict.correct:
            return True
    return False


def _reply() -> str | None:
    """The next line typed, or None to quit."""
    try:
        reply = input("> ").strip()
    except EOFError:
        print()
        return None
    return None if reply.lower() in ("q", "quit", "exit") else reply
