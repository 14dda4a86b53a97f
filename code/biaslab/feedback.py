"""순찰이 기록을 만들고 기록이 다시 순찰을 정하는 피드백 루프.

배분 규칙은 함수다. 지금까지의 기록과 순찰 일수를 (실행, 구역) 배열로 받아 구역별 가중치를
돌려주면, simulate가 가중치에 비례해 순찰을 나눈다.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from biaslab import require
from biaslab.maths import binomial_chances, ratio

Policy = Callable[[np.ndarray, np.ndarray], np.ndarray]
FULL_COVER = 100  # 한 구역의 범죄를 모두 검거하는 데 필요한 순찰 일수


def most_records(records: np.ndarray, days: np.ndarray) -> np.ndarray:
    """기록이 가장 많은 구역에 몰아준다. 동점이면 똑같이 나눈다."""
    return records == records.max(axis=1, keepdims=True)


def by_records(records: np.ndarray, days: np.ndarray) -> np.ndarray:
    """기록에 비례해 나눈다."""
    return records


def highest_rate(records: np.ndarray, days: np.ndarray) -> np.ndarray:
    """순찰당 검거가 가장 높은 구역에 몰아준다."""
    return most_records(records / days, days)


def by_rate(records: np.ndarray, days: np.ndarray) -> np.ndarray:
    """순찰당 검거에 비례해 나눈다."""
    return records / days


POLICIES: dict[str, Policy] = {
    "기록 1위": most_records,
    "기록 비례": by_records,
    "순찰당 검거 1위": highest_rate,
    "순찰당 검거 비례": by_rate,
}


def linear_detection(patrols: np.ndarray) -> np.ndarray:
    """범죄 한 건이 검거로 이어질 확률. 순찰 일수에 비례하고 1을 넘지 않는다."""
    return np.minimum(patrols / FULL_COVER, 1)


@dataclass(frozen=True)
class Log:
    """simulate의 결과. patrols와 arrests는 (실행, 회차, 구역) 배열이다.

    crimes는 실제로 일어난 범죄의 수이며 runs=1일 때에만 있다.
    """

    opening: np.ndarray
    patrols: np.ndarray
    arrests: np.ndarray
    crimes: np.ndarray | None = None

    @property
    def records(self) -> np.ndarray:
        """각 회차가 끝난 뒤의 누적 기록. 처음 기록을 포함한다."""
        return self.opening + self.arrests.cumsum(axis=1)

    @property
    def record_share(self) -> np.ndarray:
        """각 회차가 끝난 뒤의 누적 기록 가운데 구역의 비중."""
        records = self.records
        return ratio(records, records.sum(axis=2, keepdims=True))

    @property
    def patrol_share(self) -> np.ndarray:
        """각 회차의 순찰 가운데 구역이 받은 비중."""
        return ratio(self.patrols, self.patrols.sum(axis=2, keepdims=True))

    @property
    def arrest_rate(self) -> np.ndarray:
        """각 회차의 순찰당 검거. 순찰하지 않은 구역에서는 NaN이다."""
        return ratio(self.arrests, self.patrols)

    def by_round(self, values: np.ndarray) -> pd.DataFrame:
        """(실행, 회차, 구역) 배열을 실행에 대해 평균 내어 회차별 표로 만든다."""
        rounds = pd.RangeIndex(1, values.shape[1] + 1, name="회차")
        return pd.DataFrame(values.mean(axis=0), rounds, _districts(len(self.opening)))

    def summary(self) -> pd.DataFrame:
        """구역별 합계. 실행이 여럿이면 실행별 값의 평균이다."""
        days, arrests = self.patrols.sum(axis=1), self.arrests.sum(axis=1)
        records = self.opening + arrests
        totals = {
            "순찰 일수": days,
            "기록 비중": ratio(records, records.sum(axis=1, keepdims=True)),
            "검거 비중": ratio(arrests, arrests.sum(axis=1, keepdims=True)),
            "순찰당 검거": ratio(arrests, days),
        }
        means = {name: values.mean(axis=0) for name, values in totals.items()}
        return pd.DataFrame(means, _districts(len(self.opening)))


def simulate(
    policy: Policy = most_records,
    *,
    explore: float = 0.0,
    rates: Any = (0.10, 0.10),
    opening: Any = (102, 100),
    opening_days: float = 100,
    population: Any = 1000,
    patrols: float = 100,
    rounds: int = 30,
    runs: int = 1,
    detection: Callable[[np.ndarray], np.ndarray] = linear_detection,
    seed: require.Seed = 7,
) -> Log:
    """배분, 범죄, 검거, 기록을 rounds회 되풀이한다. 이런 실행 runs번을 한꺼번에 계산한다.

    explore: 규칙과 상관없이 모든 구역에 고르게 나누는 순찰의 비율.
    rates: 구역별 실제 범죄율. 회차마다 다르면 (회차, 구역) 배열로 준다.
    opening, opening_days: 구역별 처음 기록과, 그 기록을 얻는 데 들었다고 칠 순찰 일수.
    population: 구역의 인구. 구역마다 다르면 목록으로 준다.
    patrols: 한 회차에 나눌 순찰 일수. detection: 순찰 일수를 검거 확률로 바꾸는 함수.
    """
    rates, opening, population = _checked(explore, rates, opening, population, patrols, rounds)
    require.number("opening_days", opening_days, 0, 10**9, strict=True)
    require.count("runs", runs)
    require.fits_in_memory(runs=runs, rounds=rounds, 구역=len(opening))
    if not callable(policy):
        raise ValueError(f"policy: feedback.by_rate 같은 함수여야 한다. 받은 값: {policy!r}")
    rng = require.generator(seed) if runs == 1 else require.frozen_generator(seed)

    shape = (runs, len(opening))
    records, days = np.full(shape, opening), np.full(shape, float(opening_days))
    all_sent, all_crimes, all_arrests = [], [], []
    for rate in rates:
        # 1. 배분: 규칙이 정한 비중에 탐색분을 더한다.
        shares = _shares(policy(records.copy(), days.copy()), shape)
        sent = patrols * ((1 - explore) * shares + explore / len(opening))
        caught = _per_district("detection", detection(sent.copy()), shape, 1)
        if runs == 1:
            # 2. 범죄: 순찰과 상관없이 일어난다.
            crimes = rng.binomial(population, rate, shape)
            all_crimes.append(crimes)
            # 3. 검거: 범죄 한 건마다 caught의 확률이다.
            arrests = rng.binomial(crimes, caught)
        else:
            arrests = _arrests_at_once(rng, population, rate * caught)
        # 4. 기록: 다음 회차의 배분이 이것을 본다.
        records, days = records + arrests, days + sent
        all_sent.append(sent)
        all_arrests.append(arrests)
    happened = np.stack(all_crimes, axis=1) if all_crimes else None
    return Log(opening, np.stack(all_sent, axis=1), np.stack(all_arrests, axis=1), happened)


def _arrests_at_once(rng: Any, population: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """2단계와 3단계를 이항분포 하나로 합쳐 구역별로 뽑는다. 분포는 같고 난수는 절반만 든다."""
    return rng.binomial(np.reshape(population, (-1, 1)), chance.T).T


def exact(
    *,
    explore: float = 0.0,
    rates: Any = (0.10, 0.10),
    opening: Any = (102, 100),
    population: Any = 1000,
    patrols: float = 100,
    rounds: int = 30,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """처음의 기록 1위가 끝까지 1위일 때 Log.summary의 이론값과, 실행 한 번의 표준오차.

    비중은 기댓값의 비이고 그 표준오차는 일차 근사다. 1위가 바뀔 수 있는 조건은 받지 않는다.
    """
    rates, opening, population = _checked(explore, rates, opening, population, patrols, rounds)
    require.fits_in_memory(rounds=rounds, 구역=len(opening))
    if (opening == opening.max()).sum() > 1:
        raise ValueError(f"opening: 1위가 한 구역이어야 한다. 받은 값: {opening.tolist()}")
    sent = patrols * ((1 - explore) * (opening == opening.max()) + explore / len(opening))
    chance = rates * linear_detection(sent)
    # 모두 탐색에 쓰면 누가 1위든 배분이 같다.
    if explore < 1 and _flip_bound(opening, population, chance) > require.MAX_RISK:
        raise ValueError(
            "explore, rates, opening: 이론값은 처음의 1위가 끝까지 1위라고 가정하는데, "
            "이 조건에서는 1위가 바뀔 수 있다. simulate(runs=1000)처럼 여러 번 실행해 평균을 본다."
        )
    mean, variance = (population * p.sum(axis=0) for p in (chance, chance * (1 - chance)))
    expected = Log(opening, rounds * sent[None, None], mean[None, None]).summary()
    errors = {"순찰당 검거": ratio(np.sqrt(variance), rounds * sent)}
    for name, total in (("기록 비중", opening.sum() + mean.sum()), ("검거 비중", mean.sum())):
        share = expected[name].to_numpy()
        spread = (1 - share) ** 2 * variance + share**2 * (variance.sum() - variance)
        errors[name] = ratio(np.sqrt(spread), total)
    return expected, pd.DataFrame(errors, expected.index)


def flip_probability(
    explore: float, *, rate: float = 0.10, lead: int = 2, rounds: int = 30
) -> float:
    """인구 1,000명인 두 구역에서, rounds번 배분하는 동안 동점이나 역전이 나올 확률."""
    require.number("explore", explore, 0, 1)
    require.number("rate", rate, 0, 1)
    require.count("lead", lead, 1, 1000)
    require.count("rounds", rounds, 1, 300)
    n = 1000
    leader, other = (binomial_chances(n, rate * part) for part in (1 - explore / 2, explore / 2))
    step = np.convolve(leader, other[::-1])  # step[n + d]: 격차가 d만큼 늘어날 확률
    gap, flipped = np.append(np.zeros(lead), 1.0), 0.0
    for _ in range(rounds - 1):
        moved = np.convolve(gap, step)
        flipped += moved[: n + 1].sum()
        gap = np.append(0, moved[n + 1 :])
        gap = gap[: np.flatnonzero(gap > 1e-100).max(initial=0) + 1]
    return float(flipped)


def _districts(count: int) -> pd.Index:
    names = [chr(ord("A") + i) if count <= 26 else str(i + 1) for i in range(count)]
    return pd.Index(names, name="구역")


def _flip_bound(opening: np.ndarray, population: np.ndarray, chance: np.ndarray) -> float:
    """배분하는 동안 어느 구역이든 1위를 따라잡을 확률의 상한(마팅게일의 최대 부등식).

    chance는 주민 한 사람이 검거될 확률의 (회차, 구역) 배열이다.
    """
    leader = opening.argmax()
    signs = np.where(np.arange(len(opening)) == leader, -1, 1)
    log_bounds = np.zeros(len(opening))
    for tilt in np.geomspace(1e-6, 30, 80):  # 어느 값에서나 상한이므로 가장 작은 것을 쓴다.
        moments = (population * np.log1p(chance[:-1] * np.expm1(signs * tilt))).cumsum(axis=0)
        worst = (moments + moments[:, [leader]]).max(axis=0, initial=-np.inf)
        log_bounds = np.minimum(log_bounds, worst - tilt * (opening[leader] - opening))
    return float(np.exp(np.delete(log_bounds, leader)).sum())


def _per_district(name: str, values: Any, shape: tuple[int, ...], high: float) -> np.ndarray:
    """사용자의 함수가 돌려준 값을 (실행, 구역) 배열로 편다."""
    values = require.numbers(name, _by_district({name: values})[0], 0, high)
    if values.shape not in (shape, shape[1:], ()):
        raise ValueError(
            f"{name}: 모양이 {shape}인 배열을 돌려줘야 한다. 받은 모양: {values.shape}"
        )
    return np.broadcast_to(values, shape)


def _shares(weights: Any, shape: tuple[int, ...]) -> np.ndarray:
    """규칙이 돌려준 가중치를 합이 1인 비중으로 바꾼다."""
    if np.isscalar(weights):  # 비중의 합을 돌려주는 실수를 고른 배분으로 읽지 않는다.
        raise ValueError(f"policy: 구역마다 가중치를 하나씩 돌려줘야 한다. 받은 값: {weights!r}")
    weights = _per_district("policy의 가중치", weights, shape, 1e300)
    totals = weights.sum(axis=-1, keepdims=True)
    if not totals.all():
        raise ValueError("policy: 가중치가 모두 0이다. 적어도 한 구역은 0보다 커야 한다.")
    return weights / totals


def _by_district(given: dict[str, Any]) -> list[Any]:
    """A, B, …로 이름 붙인 값은 그 순서로 놓는다. 다른 이름이면 인수끼리 순서가 같아야 한다."""
    ordered = {}
    for name, values in given.items():
        names = list(values.keys()) if hasattr(values, "keys") else []
        ours = names and set(names) == set(_districts(len(names)))
        ordered[name] = require.in_order(name, values, _districts(len(names))) if ours else values
    require.same_order(**{name: getattr(values, "T", None) for name, values in given.items()})
    return list(ordered.values())


def _checked(
    explore: float, rates: Any, opening: Any, population: Any, patrols: float, rounds: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """인수를 확인하고 범죄율을 (회차, 구역) 배열로 편다."""
    require.number("explore", explore, 0, 1)
    require.number("patrols", patrols, 0, 10**9, strict=True)
    require.count("rounds", rounds, 1, 100_000)
    given = {"rates": rates, "opening": opening, "population": population}
    rates, opening, population = _by_district(given)
    rates = require.numbers("rates", rates, 0, 1)
    opening = require.numbers("opening", opening, 0, 10**9)
    if opening.ndim != 1 or len(opening) < 2:
        raise ValueError("opening: (102, 100)처럼 구역마다 하나씩, 둘 이상을 적어야 한다.")
    shape = (rounds, len(opening))
    if rates.shape not in (shape, shape[1:]) or np.shape(population) not in ((), shape[1:]):
        raise ValueError(
            "rates, opening, population: 구역 수가 같아야 한다. "
            f"받은 모양: {rates.shape}, {opening.shape}, {np.shape(population)}"
        )
    for people in np.ravel(population).tolist():
        require.count("population", people, 1, 10**9)
    return np.broadcast_to(rates, shape), opening, np.asarray(population)
