"""연습문제의 답을 확인한다. 정답은 해시로만 들어 있어 파일을 열어도 읽을 수 없다."""

import hashlib
import json
import math
import unicodedata
from importlib.resources import files
from typing import Any

import numpy as np

STEPS = 10  # 허용 오차를 몇 칸으로 나누어 해시할지


def seal(name: str, value: float, within: float, offset: int = 0) -> str:
    """값이 속하는 칸의 해시."""
    step = round(value / within * STEPS) + offset
    return hashlib.sha256(f"{name}:{step}".encode()).hexdigest()[:16]


def check(exercise: str, **answers: Any) -> None:
    """답마다 맞았는지 알려 주고, 틀렸으면 실마리를 준다."""
    keys = json.loads((files(__name__) / "keys.json").read_text(encoding="utf-8"))
    for name, answer in answers.items():
        key = keys.get(exercise, {}).get(name)
        verdict = judge(name, answer, key) if key else "이 꾸러미에는 없는 문제다. 이름을 확인하자."
        print(f"{name}: {verdict}")


def judge(name: str, answer: Any, key: dict[str, Any]) -> str:
    """답 하나에 대한 판정."""
    if answer is ... or answer is None:
        return "아직 답을 적지 않았다."
    value = _number(answer)
    if not math.isfinite(value) or abs(value) > 1e15:
        return f"수 하나를 적어야 한다. 받은 값: {answer!r:.40}"

    def near(number: float) -> set[str]:
        return {seal(name, number, key["within"], offset) for offset in range(-STEPS, STEPS + 1)}

    seals = near(value)
    if key["answer"] in seals:
        return "맞았다."
    for sealed, message in key["mistakes"].items():
        if sealed in seals:
            return f"다시 생각해 보자. {message}"
    if key["fraction"] and abs(value) > 1:
        if key["answer"] in near(value / 100):
            return "백분율로 적은 것 같다. 100으로 나눈 비율로 적는다."
        return f"비율은 1을 넘지 않는다. 인원수나 백분율을 적지 않았는지 보자. {key['hint']}"
    return f"아직 정답이 아니다. {key['hint']}"


def _number(answer: Any) -> float:
    try:
        if isinstance(answer, str):
            text = unicodedata.normalize("NFKC", answer).strip().replace("−", "-")
            return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        return float(np.asarray(answer).item())
    except (TypeError, ValueError, OverflowError):
        return math.nan
