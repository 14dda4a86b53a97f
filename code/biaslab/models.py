"""scikit-learn의 기본 회귀 모형을 표의 열 이름으로 부른다."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression

from biaslab import require


def linear(
    train: pd.DataFrame, test: pd.DataFrame, features: Sequence[str], label: str
) -> np.ndarray:
    """train으로 선형회귀를 학습해 test의 예측값을 돌려준다. "a*b"는 두 열의 곱이다."""
    require.one_of("label", label, train.columns)
    model = LinearRegression().fit(_matrix(train, features), train[label])
    return model.predict(_matrix(test, features))


def logistic(
    train: pd.DataFrame,
    test: pd.DataFrame,
    features: Sequence[str],
    label: str,
    weights: Any = None,
) -> np.ndarray:
    """train으로 로지스틱 회귀를 학습해 test에서 label이 참일 확률을 돌려준다.

    "a*b"는 두 열의 곱이다. weights는 train의 각 행을 몇 명으로 칠지 정한다.
    """
    return _fit(train, features, label, weights).predict_proba(_matrix(test, features))[:, 1]


def coefficients(train: pd.DataFrame, features: Sequence[str], label: str) -> pd.Series:
    """로지스틱 회귀의 계수."""
    return pd.Series(_fit(train, features, label, None).coef_[0], features, name="계수")


def r_squared(actual: Any, predicted: Any) -> float:
    """결정계수. 실제 값의 분산 가운데 예측이 설명하는 비율이다."""
    return float(1 - np.mean((actual - predicted) ** 2) / np.var(actual))


def _fit(train: pd.DataFrame, features: Sequence[str], label: str, weights: Any) -> Any:
    require.one_of("label", label, train.columns)
    if train[label].nunique() != 2:
        raise ValueError(f"label: 값이 두 가지인 열이어야 하는데 {train[label].nunique():,}가지다.")
    if weights is not None:
        weights = require.numbers("weights", weights, 0, 10**6)
        if weights.shape != (len(train),):
            raise ValueError(f"weights: train과 같이 {len(train):,}개여야 한다: {weights.shape}")
    return LogisticRegression().fit(_matrix(train, features), train[label], sample_weight=weights)


def _matrix(people: pd.DataFrame, features: Sequence[str]) -> np.ndarray:
    if isinstance(features, str) or len(features) == 0:
        raise ValueError(f'features: ["x"]처럼 열 이름의 목록이어야 한다. 받은 값: {features!r}')
    terms = [[name.strip() for name in feature.split("*")] for feature in features]
    for name in sorted(set().union(*terms)):
        require.one_of("features", name, people.select_dtypes(["number", "bool"]).columns)
    return np.column_stack([people[names].to_numpy(float).prod(axis=1) for names in terms])
