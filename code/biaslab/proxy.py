"""보호 속성의 열을 지워도 그 정보는 대리변수에 남는다."""

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr

from biaslab import require
from biaslab.maths import normal_integral

FEATURES = ["f1", "f2", "f3"]
GROUPS = pd.Index(["A", "나머지"], name="group")
MEANS = np.array([[1, -0.5, 0], [0, 0.3, 0]])  # 행은 A와 나머지, 열은 f1, f2, f3
EFFECTS = np.array([0.8, -0.6, 0.5])  # 특성이 위험에 미치는 영향


def simulate(
    *,
    n: int = 100_000,
    share: float = 0.4,
    strength: float = 1.0,
    prejudice: float = 1.0,
    seed: require.Seed = 1,
) -> pd.DataFrame:
    """집단(group, in_a), 특성(f1, f2, f3), 두 목표변수(risky, hired)를 n명분 뽑는다.

    share: 집단 A의 비중. strength: 두 집단의 특성 평균에 곱하는 수(0이면 대리변수가 없다).
    risky는 세 특성만으로 정해진다. hired는 실력 f3으로 정하되 A에서는 prejudice만큼 깎는다.
    """
    require.number("prejudice", prejudice, 0, 5)
    means = _means(strength)
    rng, in_a = _members(n, share, seed)
    features = np.column_stack([rng.normal(np.where(in_a, *pair)) for pair in means.T])
    return pd.DataFrame(features, columns=FEATURES).assign(
        risky=rng.random(n) < expit(features @ EFFECTS),
        hired=rng.random(n) < expit(features[:, 2] - prejudice * in_a),
        in_a=in_a,
        group=pd.Categorical.from_codes(np.where(in_a, 0, 1), GROUPS),
    )


def weak_proxies(
    k: int, *, n: int = 20_000, share: float = 0.4, shift: float = 0.25, seed: require.Seed = 1
) -> pd.DataFrame:
    """A에서만 평균이 shift만큼 높은 특성 k개(w1, w2, …)와 in_a를 뽑는다."""
    require.count("k", k, 1, 1000)
    require.count("n", n)
    require.number("shift", shift, -5, 5)
    require.fits_in_memory(n=n, k=k)
    rng, in_a = _members(n, share, seed)
    features = rng.normal(size=(n, k)) + shift * in_a[:, None]
    return pd.DataFrame(features, columns=[f"w{i + 1}" for i in range(k)]).assign(in_a=in_a)


def distance(strength: float = 1.0) -> float:
    """두 집단의 특성 평균 사이의 거리."""
    in_a, others = _means(strength)
    return float(np.linalg.norm(in_a - others))


def exact_recovery(distance: float, *, share: float = 0.4) -> float:
    """평균이 distance만큼 떨어진 두 집단을 특성만으로 가려낼 때의 최고 정확도."""
    require.number("distance", distance, 0, 1000)
    require.number("share", share, 0, 1, strict=True)
    if distance == 0:
        return max(share, 1 - share)
    lean = np.log((1 - share) / share) / distance
    return float(share * ndtr(distance / 2 - lean) + (1 - share) * ndtr(distance / 2 + lean))


def exact_flagged(*, strength: float = 1.0) -> pd.Series:
    """risky일 확률이 절반을 넘는 사람의 집단별 비율."""
    return pd.Series(ndtr(_means(strength) @ EFFECTS / np.linalg.norm(EFFECTS)), GROUPS)


def exact_hired(*, prejudice: float = 1.0) -> pd.Series:
    """과거 기록의 집단별 채용률."""
    require.number("prejudice", prejudice, 0, 5)
    return pd.Series([normal_integral(lambda merit: expit(merit - prejudice)), 1 / 2], GROUPS)


def _means(strength: float) -> np.ndarray:
    require.number("strength", strength, 0, 10)
    return strength * MEANS


def _members(n: int, share: float, seed: require.Seed) -> tuple[np.random.Generator, np.ndarray]:
    require.count("n", n)
    require.number("share", share, 0, 1, strict=True)
    rng = require.generator(seed)
    return rng, rng.random(n) < share
