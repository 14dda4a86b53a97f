"""인수가 허용 범위에 있는지 확인한다. 벗어나면 인수 이름과 범위를 알려 준다."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_PEOPLE = 5_000_000
MAX_CELLS = 20_000_000

Seed = int | np.random.Generator


def number(name: str, value: Any, low: float, high: float, *, strict: bool = False) -> None:
    """low 이상 high 이하의 수인지 확인한다. strict이면 양 끝도 받지 않는다."""
    if isinstance(value, Real) and not isinstance(value, bool):
        amount = float(value)
        if low < amount < high or (not strict and amount in (low, high)):
            return
    span = f"{low:,} 초과 {high:,} 미만" if strict else f"{low:,} 이상 {high:,} 이하"
    raise ValueError(f"{name}: {span}의 수여야 한다. 받은 값: {value!r}")


def count(name: str, value: Any, low: int = 1, high: int = MAX_PEOPLE) -> None:
    """low 이상 high 이하의 정수인지 확인한다."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name}: {low:,} 이상 {high:,} 이하의 정수여야 한다. 받은 값: {value!r}")


def numbers(name: str, values: Any, low: float, high: float) -> np.ndarray:
    """모든 원소가 low 이상 high 이하인지 확인하고 배열로 돌려준다."""
    rule = f"{name}: 값이 모두 {low:,} 이상 {high:,} 이하의 수여야 한다."
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{rule} 받은 값: {values!r:.60}") from None
    outside = ~((array >= low) & (array <= high))
    if outside.any():
        raise ValueError(f"{rule} 벗어난 값: {array[outside].flat[0]:g}")
    return array


def one_of(name: str, value: Any, choices: Collection[Any]) -> None:
    """정해진 값 가운데 하나인지 확인한다."""
    if value not in list(choices):
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{name}: {listed} 가운데 하나여야 한다. 받은 값: {value!r}")


def one_per_row(name: str, values: Any, table: str, rows: int) -> None:
    """값이 표의 행마다 하나씩 있는지 확인한다."""
    if np.shape(values) != (rows,):
        raise ValueError(
            f"{name}: {table}의 행 수와 같은 {rows:,}개여야 한다. 받은 모양: {np.shape(values)}"
        )


def fits_in_memory(**sizes: int) -> None:
    """크기들의 곱이 한도를 넘으면 계산을 시작하기 전에 멈춘다."""
    cells = np.prod(list(sizes.values()), dtype=float)
    if cells > MAX_CELLS:
        names = " × ".join(sizes)
        raise ValueError(f"{names}: 곱이 {MAX_CELLS:,} 이하여야 한다. 받은 값: {cells:,.0f}")


def generator(seed: Seed) -> np.random.Generator:
    """시드나 생성기를 받아 난수 생성기를 돌려준다."""
    if not isinstance(seed, np.random.Generator):
        count("seed", seed, 0, 2**32 - 1)
    return np.random.default_rng(seed)


def frozen_generator(seed: Seed) -> np.random.Generator | np.random.RandomState:
    """정수 시드에는 NumPy 버전이 달라도 같은 수를 내는 생성기를 돌려준다.

    기본 생성기로 이항 난수를 길게 뽑으면 버전에 따라 값이 달라지기 때문이다.
    """
    rng = generator(seed)
    return rng if isinstance(seed, np.random.Generator) else np.random.RandomState(seed)
