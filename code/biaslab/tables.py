"""결과를 읽기 좋은 표로 보여 준다."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from biaslab.maths import ratio

UNDEFINED = "정의 안 됨"
# 열 이름은 코드에서 쓰는 영어 그대로 두고, 보여 줄 때만 옮긴다.
HEADINGS = {
    "group": "집단",
    "race": "인종",
    "sex": "성별",
    "age": "연령대",
    "decile": "점수",
    "health": "건강 상태",
    "occupation": "직종",
}


@dataclass(repr=False)
class Table:
    """글자로 바꾼 표. 노트북에서는 HTML로, 그 밖에서는 글로 나타난다."""

    text: pd.DataFrame

    def __repr__(self) -> str:
        rows = [self.text.columns, *self.text.to_numpy()]
        return "\n".join(" | ".join(row) for row in rows)

    def _repr_html_(self) -> str:
        text = self.text.replace(r"^-(?=\d)", "−", regex=True)
        return text.to_html(index=False, border=0, justify="right")


def row_name(key: Any) -> str:
    """행 이름을 한 줄로 적는다. 교차 집단은 가운뎃점으로 잇는다."""
    return " · ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def written(value: Any, digits: int = 3, percent: bool = False) -> str:
    """값 하나를 글자로 바꾼다. NaN은 0이 아니라 "정의 안 됨"이다."""
    if isinstance(value, bool | np.bool_):
        return "예" if value else "아니요"
    if pd.isna(value):
        return UNDEFINED
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if isinstance(value, float | np.floating):
        return f"{value:z.{digits}%}" if percent else f"{value:z,.{digits}f}"
    return str(value)


def table(
    values: Any, digits: int | Mapping[str, int] = 3, percent: bool | Collection[str] = False
) -> Table:
    """DataFrame, Series, 사전을 표로 보여 준다.

    digits: 소수 자릿수. {열 이름: 자릿수}로 열마다 정할 수 있고, 빠진 열은 세 자리다.
    percent: 참이면 모든 열을, 열 이름의 목록이면 그 열들만 백분율로 적는다.
    """
    if isinstance(values, Mapping):
        nested = any(map(pd.api.types.is_list_like, values.values()))
        values = pd.DataFrame(values) if nested else pd.Series(values, dtype=object)
    if isinstance(values, pd.Series):
        values = values.to_frame(values.name or "값")
    names = [HEADINGS.get(name, name) for name in values.index.names if name is not None]
    text = [[row_name(key) for key in values.index]]
    for name, column in values.items():
        places = digits.get(name, 3) if isinstance(digits, Mapping) else digits
        as_percent = percent if isinstance(percent, bool) else name in percent
        text.append([written(value, places, as_percent) for value in column])
    header = [row_name(tuple(names)) or "항목", *map(row_name, values.columns)]
    return Table(pd.DataFrame(zip(*text, strict=True), columns=header))


def beside(simulated: Any, exact: Any, se: Any, digits: int = 4) -> Table:
    """모의실험 값을 이론값 옆에 놓고, 차이가 표준오차의 몇 배인지(z)를 적는다.

    세 인수는 이름이 같은 Series(또는 사전)이거나 DataFrame이다. simulated에 있는 항목만 비교한다.
    """
    simulated, exact, se = map(_flat, (simulated, exact, se))
    for name, given in (("exact", exact), ("se", se)):
        if lacking := [key for key in simulated.index if key not in given.index]:
            raise ValueError(
                f"{name}: simulated에 있는 항목이 없다: {lacking!r:.60}. 이름을 같게 붙여 넘긴다."
            )
    exact, se = exact[simulated.index], se[simulated.index]
    both = pd.DataFrame({"모의실험": simulated, "이론값": exact, "표준오차": se})
    places = dict.fromkeys(both.columns, digits) | {"z": 1}
    return table(both.assign(z=ratio(simulated - exact, se)), places)


def _flat(values: Any) -> pd.Series:
    if isinstance(values, pd.DataFrame):
        values = {
            f"{name} · {row_name(key)}": value
            for name, column in values.items()
            for key, value in column.items()
        }
    return pd.Series(values, dtype=float)
