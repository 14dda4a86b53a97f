"""Answer keys, written under `check:` in a solution's cell, sealed for the class pack."""

from typing import Any

from publish.options import DEFAULT_WITHIN
from selfcheck import seal


def sealed(name: str, key: dict[str, Any]) -> dict[str, Any]:
    within = key.get("within", DEFAULT_WITHIN)
    mistakes = key.get("mistakes", {})
    return {
        "answer": seal(name, key["answer"], within),
        "within": within,
        "fraction": key.get("fraction", abs(key["answer"]) <= 1),
        "hint": key["hint"],
        "mistakes": {seal(name, float(value), within): text for value, text in mistakes.items()},
    }


def call(exercise: str, names: list[str]) -> str:
    return f'check("{exercise}", {", ".join(f"{name}={name}" for name in names)})'
