"""audit에 들어온 열을 읽는다. 뜻이 분명하지 않으면 짐작하지 않고 이유를 알린다."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

MAX_GROUPS = 1_000
MAX_ROWS = 50_000_000
# 빈칸을 문자열로 바꾸어 저장했을 때 남는 표기
MISSING = {"", "nan", "NaN", "NaT", "<NA>", "N/A", "#N/A"}
# 서식 문자(Cf)로 분류되지 않지만 보이지 않는 문자: 한글 채움 문자와 이체자 선택자
INVISIBLE = set("\u115f\u1160\u3164\uffa0\u034f\ufe0e\ufe0f")
BINARY = dict.fromkeys(["1", "1.0", "True", "TRUE", "true"], "1") | dict.fromkeys(
    ["0", "0.0", "False", "FALSE", "false"], "0"
)


@dataclass
class Column:
    """열 하나. values는 서로 다른 값들이고 codes는 각 행이 그중 몇 번째인지다."""

    name: str
    codes: np.ndarray
    values: list[Any]

    def describe(self) -> str:
        """흔한 값부터 몇 개를 행 수와 함께 적는다."""
        sizes = np.bincount(self.codes)
        order = np.argsort(-sizes, kind="stable")
        shown = order if len(order) <= 5 else [*order[:3], *order[-2:]]
        return ", ".join(f"{self.values[i]!r}({sizes[i]:,}행)" for i in shown)

    def matches(self, wanted: str) -> np.ndarray:
        """각 행의 표기가 wanted인지 여부."""
        return np.array([label(value) == wanted for value in self.values])[self.codes]


def visible(value: Any) -> Any:
    """눈에 보이지 않는 차이(앞뒤 공백, 폭 없는 문자, 자모 분리, 1과 1.0)를 없앤다."""
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    spaced = " ".join(value.split())
    kept = (c for c in spaced if c not in INVISIBLE and unicodedata.category(c) not in ("Cf", "Cc"))
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def spelling(value: Any) -> str:
    """같은 값인지 가릴 때 쓰는 표기. 수 1과 문자열 "1", 전각과 반각이 같아진다."""
    return unicodedata.normalize("NFKC", str(visible(value)))


def as_series(name: str, values: Any) -> pd.Series:
    """리스트, 배열, Series를 Series 하나로 맞춘다."""
    if not is_list_like(values, allow_sets=False) or isinstance(values, Mapping):
        raise ValueError(
            f'{name}: 열 이름이나 값 하나가 아니라 df["열 이름"]처럼 열을 넘겨야 한다. '
            f"받은 값: {values!r:.60}"
        )
    if getattr(values, "ndim", 1) > 1:
        if values.shape[1:] != (1,):
            raise ValueError(f"{name}: 열 하나여야 한다. 받은 모양: {values.shape}")
        values = pd.DataFrame(values).iloc[:, 0]
    series = pd.Series(values)
    if not 1 <= len(series) <= MAX_ROWS:
        raise ValueError(
            f"{name}: 1행 이상 {MAX_ROWS:,}행 이하여야 한다. 받은 행 수: {len(series):,}"
        )
    return series


def split_group(group: Any) -> list[tuple[Any, Any]]:
    """group을 (이름, 열)의 목록으로 푼다."""
    if isinstance(group, np.ndarray) and group.ndim == 2:
        group = list(group.T)
    if isinstance(group, pd.DataFrame | Mapping):
        named = list(group.items())
    else:
        several = isinstance(group, list | tuple) and group and is_list_like(group[0])
        parts = group if several and not isinstance(group[0], tuple) else [group]
        named = [(getattr(part, "name", None), part) for part in parts]
    if not named:
        raise ValueError("group: 열이 하나 이상 있어야 한다. 받은 열: 0개")
    return named


def aligned(columns: dict[str, Any]) -> dict[str, pd.Series]:
    """모든 열에서 같은 자리가 같은 사람인지 확인한다."""
    series = {name: as_series(name, values) for name, values in columns.items()}
    if len({len(column) for column in series.values()}) > 1:
        lengths = ", ".join(f"{name} {len(column):,}행" for name, column in series.items())
        raise ValueError(f"길이가 모두 같아야 한다: {lengths}. 한 표에서 같은 행들을 꺼내 넘긴다.")
    indexed = [name for name in columns if isinstance(columns[name], pd.Series | pd.DataFrame)]
    for name in indexed[1:]:
        ours, theirs = series[name].index, series[indexed[0]].index
        if not ours.equals(theirs):
            differ = np.flatnonzero(ours.to_numpy(object) != theirs.to_numpy(object))
            raise ValueError(
                f"{name}: 인덱스가 {indexed[0]} 열과 {len(differ):,}행에서 다르다"
                f"(예: {differ[0] + 1}번째 행). 한 표에서 열을 꺼내 넘긴다. "
                "행 순서가 같은 것이 확실하면 .to_numpy()를 붙인다."
            )
    return series


def read(name: str, series: pd.Series) -> Column:
    """열을 읽어 같은 값끼리 묶는다. 빈 값이 있으면 멈춘다."""
    ordered = isinstance(series.dtype, pd.CategoricalDtype)
    # Series를 넘기면 pandas가 size_hint를 무시하고 행 수만 한 해시 표를 잡는다.
    values = series if ordered or series.dtype.kind in "mM" else np.asarray(series)
    try:
        codes, uniques = pd.factorize(values, sort=ordered, size_hint=MAX_GROUPS)
    except TypeError:
        raise ValueError(
            f"{name}: 한 행에 값이 하나여야 한다. 첫 행: {series.iloc[0]!r:.60}"
        ) from None
    if len(uniques) > 10 * MAX_GROUPS:  # 어차피 받지 못할 열이므로 다듬지 않는다.
        return Column(name, codes[codes >= 0], uniques.tolist())
    spellings = [spelling(value) for value in uniques]
    # 빈 값의 코드 -1은 맨 끝에 덧붙인 True를 가리킨다.
    missing = np.array([text in MISSING for text in spellings] + [True])[codes]
    if missing.any():
        raise ValueError(
            f"{name}: 빈 값이 {missing.sum():,}개 있다(예: {missing.argmax() + 1}번째 행). "
            "값을 채우거나, 어느 집단에서 빠지는지 확인한 뒤 그 행을 표에서 직접 뺀다. "
            '집단을 모르는 행은 "미상"이라는 집단으로 둘 수 있다.'
        )
    merged, _ = pd.factorize(np.array(spellings, dtype=object))
    firsts = np.unique(merged, return_index=True)[1]
    return Column(name, merged[codes], [visible(uniques[i]) for i in firsts])


def label(value: Any) -> str:
    """참과 거짓을 적는 여러 방법을 "1"과 "0"으로 모은 표기."""
    text = spelling(value)
    return BINARY.get(text, text)


def two_labels(column: Column) -> set[str]:
    """열이 점수가 아니고 값이 두 가지 이하인지 확인한 뒤 그 표기들을 돌려준다."""
    values = column.values
    fractional = any(isinstance(value, float) for value in values)
    if fractional or (len(values) > 3 and all(isinstance(value, Real) for value in values)):
        raise ValueError(
            f"{column.name}: 점수로 보이는 수가 {len(values):,}가지 있다: {column.describe()}. "
            "임계값을 정해 score > 0.5처럼 참과 거짓으로 바꾸어 넘긴다."
        )
    labels = {label(value) for value in values[: 10 * MAX_GROUPS]}
    if len(labels) > 2:
        raise ValueError(
            f"{column.name}: 값이 두 가지여야 하는데 {len(values):,}가지다: {column.describe()}. "
            "같은 뜻의 값은 .replace()로 합치고, 점수라면 임계값을 정해 참과 거짓으로 바꾼다."
        )
    return labels


def positives(outcome: Column, decision: Column, positive: Any) -> list[np.ndarray]:
    """실제 결과와 판정을 양성 여부의 배열 둘로 바꾼다."""
    paired = isinstance(positive, tuple | list)
    if paired and len(positive) != 2:
        raise ValueError(f"positive: 값 하나이거나 (결과, 판정) 한 쌍이어야 한다: {positive!r}")
    columns = [outcome, decision]
    labels = [two_labels(column) for column in columns]
    flags = []
    for column, ours, theirs, named in zip(
        columns, labels, labels[::-1], positive if paired else [positive] * 2, strict=True
    ):
        wanted = "1" if named is None else label(named)
        binary = ours <= {"0", "1"}
        # 양성이 한 행도 없는 열은, 남은 값이 음성이라는 근거가 있을 때만 받는다.
        all_negative = (binary and wanted in ("0", "1")) or (wanted in theirs and ours < theirs)
        if named is None and not binary:
            raise ValueError(
                f"{column.name}: 어느 값이 양성인지 알 수 없다: {column.describe()}. "
                'positive="예"처럼 알려 준다. '
                '두 열의 표기가 다르면 positive=("예", "합격")처럼 적는다.'
            )
        if wanted not in ours and not all_negative:
            if paired or not binary or wanted not in theirs:
                raise ValueError(
                    f"positive: {column.name} 열에 없는 값이다: {named!r}. "
                    f"있는 값: {column.describe()}. 두 열의 표기가 다르면 한 쌍으로 적는다. "
                    "양성이 정말 한 행도 없다면 열을 참과 거짓으로 바꾸어 넘긴다."
                )
            wanted = "1"
        flags.append(column.matches(wanted))
    return flags


def groups(name: str, series: pd.Series) -> pd.Categorical:
    """집단 열을 읽는다. 사람마다 값이 다른 열은 받지 않는다."""
    column = read(name, series)
    kinds, rows = len(column.values), len(series)
    if kinds > MAX_GROUPS or kinds > max(10, rows / 2) or kinds == rows > 4:
        raise ValueError(
            f"{name}: {rows:,}행에 값이 {kinds:,}가지나 된다(예: {column.values[0]!r}). "
            "학번이나 이름 같은 식별자 대신 성별, 지역 같은 열을 넘기고, 나이 같은 수는 "
            f"pd.cut()으로 구간을 나눈다. 집단은 {MAX_GROUPS:,}개까지 받는다."
        )
    values = pd.Index(column.values, tupleize_cols=False)
    if values.inferred_type.startswith("mixed"):
        values = pd.Index([str(value) for value in column.values])
    found = pd.Categorical.from_codes(column.codes, values)
    if isinstance(series.dtype, pd.CategoricalDtype):
        return found
    return found.reorder_categories(values.sort_values())
