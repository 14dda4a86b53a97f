"""Draw a quiz: four papers with the same questions, but their own numbers and order."""

import runpy
import traceback
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from publish import ROOT, BuildError
from publish.teaching import FOLDER
from publish.teaching.questions import Choice, Drawn, Numeric, Question

FORMS = "ABCD"
TRIES = 200  # draws of one question, to find a different answer for each form

Bank = dict[str, list[Choice | Drawn]]


@dataclass
class Asked:
    question: Question
    options: list[str]  # of a choice, in this paper's order


@dataclass
class Quiz:
    command: str  # that draws it again
    versions: list[list[Question]]  # of each question: one if a choice, or else one for each form
    papers: dict[str, list[Asked]]


def topics() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "questions").glob("[!._]*.py"))


def load(names: list[str]) -> Bank:
    for name in set(names) - set(topics()):
        raise BuildError(f"TOPICS: there are no questions on {name}. Known: {' '.join(topics())}")
    bank = {}
    for name in sorted(set(names)):
        path = FOLDER / "questions" / f"{name}.py"
        try:
            bank[name] = runpy.run_path(str(path))["QUESTIONS"]
        except Exception:
            file = path.relative_to(ROOT).as_posix()
            raise BuildError(f"{file} must set QUESTIONS\n{traceback.format_exc(-1)}") from None
    return bank


def draw(bank: Bank, length: int, seed: int) -> Quiz:
    rng = Random(seed)
    available = _in_turn(bank, rng)
    if not 1 <= length <= len(available):
        raise BuildError(
            f"LENGTH: these topics allow 1 to {len(available)} questions, not {length}"
        )
    versions = [_versions(question, rng) for question in available[:length]]
    texts = Counter(question.text for own in versions for question in own)
    for text in (text for text, times in texts.items() if times > 1):
        raise BuildError(f"teaching/questions has this question twice: {text}")
    papers: dict[str, list[Asked]] = {form: [] for form in FORMS}
    for own in versions:
        # The right option has a different place on each paper, where there are places enough.
        places = rng.sample(range(len(FORMS)), len(FORMS))
        for i, paper in enumerate(papers.values()):
            question, options = own[i % len(own)], []
            if isinstance(question, Choice):
                options = rng.sample(list(question.wrong), len(question.wrong))
                options.insert(places[i] % (len(options) + 1), question.right)
            paper.append(Asked(question, options))
    for paper in papers.values():
        rng.shuffle(paper)
        paper.sort(key=lambda asked: not asked.options)
    return Quiz(f"TOPICS={','.join(bank)} LENGTH={length} SEED={seed}", versions, papers)


def _in_turn(bank: Bank, rng: Random) -> list[Choice | Drawn]:
    """Ordered so that any first part is even among the topics, and between the two kinds."""
    rounds = []
    for turn, questions in enumerate(rng.sample(list(bank.values()), len(bank))):
        shuffled = rng.sample(questions, len(questions))
        kinds = [[q for q in shuffled if isinstance(q, Choice) == kind] for kind in (True, False)]
        pairs = zip_longest(*(kinds[::-1] if turn % 2 else kinds))
        rounds.append([question for pair in pairs for question in pair if question])
    return [question for each in zip_longest(*rounds) for question in each if question]


def _versions(question: Choice | Drawn, rng: Random) -> list[Question]:
    if isinstance(question, Choice):
        return [question]
    found: list[Numeric] = []
    for _ in range(TRIES):
        new = question(rng)
        if all(abs(new.answer - old.answer) > 3 * new.tolerance for old in found):
            found.append(new)
        if len(found) == len(FORMS):
            return [*found]
    raise BuildError(
        f"The question {question.__name__} must be able to give four different answers"
    )
