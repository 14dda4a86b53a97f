"""Answer keys, written under `check:` in a solution's cell, and the rules for judging by them."""

import re
from collections import defaultdict
from typing import Any

from publish import BuildError
from publish.book import options
from publish.book.model import Keys
from publish.book.source import Source
from selfcheck import LARGEST, RIGHT, Verdicts

AS_PERCENT = "백분율로 적은 것 같다. 100으로 나눈 비율로 적는다."


def by_exercise(sources: list[Source]) -> dict[str, Keys]:
    """By the exercise's label."""
    pieces = [piece for source in sources for piece in source.outline.pieces]
    labels = {piece.exercise for piece in pieces if piece.kind == "exercise"}
    starters: dict[str, str] = defaultdict(str)
    for piece in (piece for piece in pieces if piece.kind == "starter"):
        starters[piece.exercise] += f"{piece.text}\n"
    found: dict[str, Keys] = {}
    for source in sources:
        for cell, piece in zip(source.cells, source.cell_pieces, strict=True):
            for name, key in cell.metadata.get("check", {}).items():
                if not piece.solves:
                    continue
                if piece.solves not in labels:
                    raise BuildError(
                        f"{source.place(piece.line)}: this cell is in a solution of "
                        f"{piece.solves}, but no exercise has that label"
                    )
                sets = rf"^(?:\w+, *)*{re.escape(name)}\b[^#\n]*#? *(.*)"
                if not (line := re.search(sets, starters[piece.solves], re.MULTILINE)):
                    raise BuildError(
                        f"{source.place(piece.line)}: the starter of {piece.solves} must set "
                        f"{name}, since it is under `check`"
                    )
                own = found.setdefault(piece.solves, Keys(source.name))
                own.verdicts[name], own.prompts[name] = verdicts(key), line[1] or name
    return found


def verdicts(key: dict[str, Any]) -> Verdicts:
    """Every rule of judging. The notebooks, the site and the marks only look a value up here."""
    answer, hint = key["answer"], key["hint"]
    within = options.within(key) * (1 + 1e-9)  # so that the ends count
    found = [(answer - within, answer + within, RIGHT)]
    for mistake, advice in key.get("mistakes", {}).items():
        found.append((mistake - within, mistake + within, f"다시 생각해 보자. {advice}"))
    wrong = f"아직 정답이 아니다. {hint}"
    if key.get("fraction", abs(answer) <= 1):
        found += [(-1, 1, wrong), (100 * (answer - within), 100 * (answer + within), AS_PERCENT)]
        wrong = f"비율은 1을 넘지 않는다. 인원수나 백분율을 적지 않았는지 보자. {hint}"
    return [*found, (-LARGEST, LARGEST, wrong)]
