"""연습문제의 답을 확인하고, 채점할 수 있도록 적은 값을 출력에 남긴다."""

import base64
import json
import math
import re
import sys
import unicodedata
import zlib
from importlib.resources import files
from typing import Any

RIGHT = "맞았다."
UNANSWERED = "아직 답을 적지 않았다."
NOT_A_NUMBER = "단위 없이 수 하나만 적는다."
RECORDED = "답을 기록했다. 정답은 아직 공개되지 않았다."
LARGEST = 1e15
# 1,500이나 .5, 1e-3 같은 수. 웹 책의 답 칸도 이 식으로 읽는다.
DECIMAL = r"[-+]?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+|(?=\.[0-9]))(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?"
TYPED = rf"({DECIMAL}) *(?:[/⁄] *({DECIMAL}))? *(%?)"

Verdicts = list[tuple[float, float, str]]  # 하한, 상한, 판정. 값이 처음 드는 구간을 쓴다.


def check(exercise: str, **answers: Any) -> None:
    """답마다 맞았는지 알려 준다. 정답이 공개되지 않은 문제에서는 답을 기록만 한다."""
    keys = json.loads((files(__name__) / "keys.json").read_text(encoding="utf-8")).get(exercise, {})
    for name, answer in answers.items():
        if name not in keys:
            print(f"{name}: 이 꾸러미에는 없는 문제다. 이름을 확인하자.")
            continue
        verdict = judge(answer, json.loads(base64.b64decode(keys[name])))
        value = number(answer)
        shown = f"{value:.10g}" if math.isfinite(value) else " ".join(f"{answer!r:.40}".split())
        print(f"{name}: {verdict}" + ("" if verdict == UNANSWERED else f" [적은 답: {shown}]"))
    ipython = sys.modules.get("IPython")
    if ipython and (shell := ipython.get_ipython()):
        # 실행한 뒤에 고친 셀을 채점할 때 알아보도록, 보이지 않는 표시를 남긴다.
        ran = map(checksum, shell.history_manager.input_hist_raw[::-1])
        shell.display_pub.publish({"text/html": f"<!-- ran: {' '.join(dict.fromkeys(ran))} -->"})


def checksum(code: str) -> str:
    """주석과 빈칸을 뺀 코드가 같으면 같은 값이다."""
    bare = re.sub(r"#.*|\s", "", unicodedata.normalize("NFC", code))
    return f"{zlib.crc32(bare.encode('utf-8', 'replace')):08x}"


def seal(verdicts: Verdicts) -> str:
    """파일을 열었다가 정답을 보게 되는 일만 막는다. 암호가 아니다."""
    return base64.b64encode(json.dumps(verdicts, ensure_ascii=False).encode("utf-8")).decode()


def judge(answer: Any, verdicts: Verdicts) -> str:
    """답 하나에 대한 판정."""
    if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
        return UNANSWERED
    value = number(answer)
    if not abs(value) <= LARGEST:
        return NOT_A_NUMBER
    return next((verdict for low, high, verdict in verdicts if low <= value <= high), RECORDED)


def number(answer: Any) -> float:
    """0.25, "25%", "1/4"은 모두 0.25다. 수로 읽을 수 없으면 NaN이다."""
    try:
        if not isinstance(answer, str):
            import numpy as np  # 글만 읽을 때에는 필요 없고, 불러오는 데 오래 걸린다.

            return float(np.asarray(answer).item())
        text = unicodedata.normalize("NFKC", answer).strip().lower().replace("−", "-")
        if not (typed := re.fullmatch(TYPED, text)):
            return math.nan
        top, bottom = (float(part.replace(",", "")) for part in (typed[1], typed[2] or "1"))
        return top / bottom / (100 if typed[3] else 1)
    except (TypeError, ValueError, ArithmeticError):
        return math.nan
