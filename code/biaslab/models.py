"""scikit-learn의 기본 회귀 모형을 표의 열 이름으로 부른다."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression
from threadpoolctl import ThreadpoolController

from biaslab import columns, require

# 크기가 이 범위 밖인 특성(원 단위의 소득 등)은 그대로 넣으면 학습이 수렴하지 않는다.
USUAL_SIZE = (0.05, 20)
_THREADS = ThreadpoolController()


def linear(
    train: pd.DataFrame, test: pd.DataFrame, features: Sequence[str], label: str
) -> np.ndarray:
    """train으로 선형회귀를 학습해 test의 예측값을 돌려준다. "a*b"는 두 열의 곱이다."""
    model = LinearRegression().fit(_matrix(train, features), _numbers("label", train, label))
    return model.predict(_matrix(test, features))


def logistic(
    train: pd.DataFrame,
    test: pd.DataFrame,
    features: Sequence[str],
    label: str,
    weights: Any = None,
    *,
    positive: Any = None,
) -> np.ndarray:
    """train으로 로지스틱 회귀를 학습해 test에서 label이 양성일 확률을 돌려준다.

    "a*b"는 두 열의 곱이다. weights는 train의 각 행을 몇 명으로 칠지 정한다.
    positive는 label에서 양성을 뜻하는 값이다. 0과 1, 참과 거짓이면 생략한다.
    """
    intercept, slopes = _fit(train, features, _flags(train, label, positive), weights)
    return expit(intercept + _matrix(test, features) @ slopes)


def coefficients(
    train: pd.DataFrame, features: Sequence[str], label: str, *, positive: Any = None
) -> pd.Series:
    """로지스틱 회귀의 계수."""
    _, slopes = _fit(train, features, _flags(train, label, positive), None)
    return pd.Series(slopes, features, name="계수")


def r_squared(actual: Any, predicted: Any) -> float:
    """결정계수. 실제 값의 분산 가운데 예측이 설명하는 비율이다."""
    return float(1 - np.mean((actual - predicted) ** 2) / np.var(actual))


def _fit(
    train: pd.DataFrame, features: Sequence[str], flags: np.ndarray, weights: Any
) -> tuple[float, np.ndarray]:
    """로지스틱 회귀의 절편과 기울기. 특성의 원래 단위로 돌려준다."""
    if weights is not None:
        weights = require.numbers("weights", weights, 0, 10**6)
        require.one_per_row("weights", weights, "train", len(train))
    matrix = _matrix(train, features)
    mean, sd = matrix.mean(axis=0), matrix.std(axis=0)
    unusual = (sd < USUAL_SIZE[0]) | (np.hypot(mean, sd) > USUAL_SIZE[1])
    centre, scale = mean * unusual, np.where(unusual & (np.ptp(matrix, axis=0) > 0), sd, 1)
    with _THREADS.limit(limits=1):  # 이만한 계산은 스레드끼리 다투느라 오히려 느려진다.
        model = LogisticRegression().fit((matrix - centre) / scale, flags, sample_weight=weights)
    slopes = model.coef_[0] / scale
    return model.intercept_[0] - centre @ slopes, slopes


def _flags(train: pd.DataFrame, label: str, positive: Any) -> np.ndarray:
    require.one_of("label", label, train.columns)
    column = columns.read(f"label({label})", train[label])
    labels, wanted = columns.two_labels(column), columns.label(1 if positive is None else positive)
    if len(labels) < 2 or wanted not in labels or (positive is None and labels != {"0", "1"}):
        raise ValueError(
            f"{column.name}: 양성과 음성이 모두 있어야 하고, 어느 값이 양성인지는 "
            f'positive="예"처럼 알려 준다. 있는 값: {column.describe()}'
        )
    return column.matches(wanted)


def _matrix(people: pd.DataFrame, features: Sequence[str]) -> np.ndarray:
    if isinstance(features, str) or len(features) == 0:
        raise ValueError(f'features: ["x"]처럼 열 이름의 목록이어야 한다. 받은 값: {features!r}')
    terms = [
        np.prod([_numbers("features", people, name.strip()) for name in feature.split("*")], axis=0)
        for feature in features
    ]
    return np.array(terms).T


def _numbers(argument: str, people: pd.DataFrame, name: str) -> np.ndarray:
    require.one_of(argument, name, people.columns)
    column = people[name]
    if not pd.api.types.is_numeric_dtype(column):
        raise ValueError(
            f"{argument}: {name} 열은 수가 아니다(예: {column.iloc[0]!r}). "
            '1,000처럼 쉼표가 든 수는 파일을 읽을 때 thousands=","를 주고, '
            "범주는 pd.get_dummies()로 바꾼다."
        )
    values = column.to_numpy(float, na_value=np.nan)
    if (unusable := ~np.isfinite(values)).any():
        raise ValueError(
            f"{argument}: {name} 열에 빈 값이나 무한대가 {unusable.sum():,}개 있다"
            f"(예: {unusable.argmax() + 1}번째 행). 값을 채우거나 그 행을 표에서 직접 뺀다."
        )
    return values
