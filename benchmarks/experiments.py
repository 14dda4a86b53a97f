"""biaslab against a plain loop, against Fairlearn, and against itself at ten times the size."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

import biaslab
from benchmarks.timing import Row, Work, alternate, duration, speed_up
from biaslab import (
    compas,
    credit,
    feedback,
    generative,
    lending,
    obermeyer,
    proxy,
    recommender,
    subgroup,
    urn,
)
from tests.oracle import metric_frame

# name: (the experiment at a given size, the size used in the book)
SIZED: dict[str, tuple[Callable[[int], object], int]] = {
    "feedback": (lambda size: feedback.simulate(explore=0.2, runs=size), 2000),
    "urn": (lambda size: urn.simulate(runs=size), 1000),
    "recommender": (lambda size: recommender.simulate(users=size), 20_000),
    "compas": (lambda size: compas.simulate(n=size), 200_000),
    "proxy": (lambda size: proxy.simulate(n=size), 100_000),
    "obermeyer": (lambda size: obermeyer.simulate(n=size), 100_000),
    "subgroup": (lambda size: subgroup.simulate(n=size), 60_000),
    "credit": (lambda size: credit.simulate(runs=size), 10_000),
    "generative": (lambda size: generative.simulate(runs=size), 10_000),
    "lending": (lambda size: lending.simulate(n=size), 8000),
}


def rows() -> Iterator[Row]:
    runs = 10_000
    mine, theirs = alternate(
        lambda: feedback.simulate(explore=0.2, runs=runs),
        lambda: [patrol_loop(seed) for seed in range(runs)],
    )
    yield speed_up("10,000 patrol runs", mine, theirs, 20)
    yield from _audits()
    for name, (experiment, size) in SIZED.items():
        yield _tenfold(f"`{name}`", partial(experiment, size), partial(experiment, 10 * size))
    yield _refusal()


def patrol_loop(seed: int, explore: float = 0.2) -> np.ndarray:
    """One run as a student would write it, with no checks and no log."""
    rng, records = np.random.default_rng(seed), np.array([102, 100])
    for _ in range(30):
        leaders = records == records.max()
        patrols = 100 * ((1 - explore) * leaders / leaders.sum() + explore / 2)
        records += rng.binomial(rng.binomial(1000, 0.1, 2), patrols / 100)
    return records


def _audits() -> Iterator[Row]:
    def columns(rows: int) -> tuple[pd.Series, ...]:
        rng = np.random.default_rng(0)
        outcome, decision = rng.random((2, rows)) < 0.4
        return tuple(map(pd.Series, (outcome, decision, rng.choice(list("가나다라"), rows))))

    tenth, million = columns(100_000), columns(1_000_000)
    mine, theirs = alternate(lambda: biaslab.audit(*million), lambda: metric_frame(*million))
    yield speed_up("`audit`, 1 million rows", mine, theirs, 50)

    words = [column.map({True: "예", False: "아니요"}) for column in million[:2]]
    crossed = [million[2], million[2].to_numpy()[::-1]]
    (mine,) = alternate(lambda: biaslab.audit(words[0], words[1], crossed, positive="예"))
    yield Row("The same with text labels, two groups", duration(mine), "", "", "1 s", mine < 1)

    yield _tenfold("`audit`", lambda: biaslab.audit(*tenth), lambda: biaslab.audit(*million))


def _tenfold(name: str, small: Work, large: Work) -> Row:
    before, after = alternate(small, large, repeats=9)
    time, memory = after / before, _peak(large) / _peak(small)
    result = f"{time:.1f}× time, {memory:.1f}× memory"
    met = max(time, memory) <= 12
    return Row(
        f"{name} at 10 times the size", duration(after), duration(before), result, "12×", met
    )


def _peak(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _refusal() -> Row:
    def refuse_all() -> None:
        for name, (experiment, _) in SIZED.items():
            try:
                experiment(10**9)
            except ValueError:
                continue
            raise RuntimeError(f"{name} took a size past its limit")

    (taken,) = alternate(refuse_all)
    return Row("All refusing a size of 10⁹", duration(taken), "", "", "at once", taken < 0.1)
