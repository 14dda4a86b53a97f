"""Alternating timings, and the row that reports them."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

Work = Callable[[], object]


@dataclass
class Row:
    work: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool | None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        cells = [self.work, self.ours, self.baseline, self.result, self.target, verdict]
        return f"| {' | '.join(cells)} |"


def alternate(*works: Work, repeats: int = 3, before: Work = lambda: None) -> list[float]:
    """Median seconds of each work. They take turns, so that a slow spell hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        before()
        for work, taken in zip(works, times, strict=True):
            start = perf_counter()
            work()
            taken.append(perf_counter() - start)
    return [median(taken) for taken in times]


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def speed_up(work: str, ours: float, baseline: float, target: float | None) -> Row:
    ratio = baseline / ours
    goal, met = (f"{target:g}×", ratio >= target) if target else ("", None)
    shown = f"{ratio:.1f}×" if ratio < 20 else f"{ratio:,.0f}×"
    return Row(work, duration(ours), duration(baseline), shown, goal, met)
