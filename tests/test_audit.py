"""What audit and gaps compute."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest

from biaslab import audit, data, gaps, rates, table
from tests import oracle

ROWS = st.lists(st.tuples(st.booleans(), st.booleans(), st.sampled_from("가나다")), min_size=1)


@pytest.mark.parametrize("group", ["race", ["race", "sex"]])
def test_agrees_with_fairlearn(group):
    people = data.compas().astype({"race": str, "sex": str})
    outcome, decision = people["rearrested"], people["decile"] >= 6
    theirs = oracle.metric_frame(outcome, decision, people[group]).by_group
    ours = audit(outcome, decision, people[group])
    assert list(ours.index) == list(theirs.index)
    assert ours[list(oracle.COLUMNS)].to_numpy() == approx(theirs.to_numpy(float))


@given(ROWS)
def test_every_row_is_counted_once_in_its_own_cell(rows):
    report = audit(*map(list, zip(*rows, strict=True)))
    for cell, pair in {"TN": (0, 0), "FP": (0, 1), "FN": (1, 0), "TP": (1, 1)}.items():
        assert report[cell].to_dict() == {g: rows.count((*pair, g)) for _, _, g in rows}


def test_a_zero_denominator_is_undefined():
    report = audit([1, 1, 0, 1], [0, 0, 1, 1], list("가가나나"), intervals=True)
    assert report.loc["가", ["FPR", "PPV", "FPR 하한", "PPV 상한"]].isna().all()
    assert "가 | 정의 안 됨 | 1.000" in repr(table(report[["FPR", "FNR"]]))
    assert gaps(report, "나").loc[("가", "FPR")].isna().all()


def test_a_large_group_with_one_small_denominator_is_marked():
    outcome = [1] * 5 + [0] * 195 + [1, 0] * 100
    report = audit(outcome, [1, 1, 0, 0] * 100, ["드묾"] * 200 + ["흔함"] * 200)
    assert report["소표본"].to_dict() == {"드묾": True, "흔함": False}


@given(st.integers(0, 60), st.integers(0, 60), st.sampled_from([0.8, 0.95]))
def test_intervals_are_wilsons(hits, misses, level):
    trials = max(hits + misses, 1)
    expected = binomtest(hits, trials).proportion_ci(level, "wilson")
    assert tuple(map(float, rates.wilson(hits, trials, level))) == approx(tuple(expected), abs=1e-9)


def test_intervals_of_gaps_cover_the_truth_as_often_as_they_claim():
    rng, covered = np.random.default_rng(0), []
    for first, second in zip(rng.binomial(80, 0.3, 600), rng.binomial(150, 0.2, 600), strict=True):
        counts = {"TN": [80 - first, 150 - second], "FP": [first, second], "FN": 9, "TP": 9}
        gap = gaps(pd.DataFrame(counts, ["가", "나"])).loc[("가", "FPR")]
        covered.append(
            [gap["차이 하한"] < 0.1 < gap["차이 상한"], gap["비 하한"] < 1.5 < gap["비 상한"]]
        )
    assert np.mean(covered, axis=0) == approx([0.95, 0.95], abs=0.025)


def test_gaps_between_intersections():
    people = data.compas()
    report = audit(people["rearrested"], people["decile"] >= 5, people[["race", "sex"]])
    gap = gaps(report, ("백인", "남성")).loc[("흑인", "여성", "FPR")]
    ours, theirs = report["FPR"][("흑인", "여성")], report["FPR"][("백인", "남성")]
    assert (gap["차이"], gap["비"]) == approx((ours - theirs, ours / theirs))
    with pytest.raises(ValueError, match=r"^reference"):
        gaps(report, "백인")
