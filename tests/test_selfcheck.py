import numpy as np
import pandas as pd
import pytest

from biaslab import feedback, recommender
from publish.book import keys, options
from publish.check.numbers import numbers_in
from selfcheck import judge
from tests.book import PAGES

KEYS = [
    (name, key)
    for page in PAGES.values()
    for cell in page.cells
    for name, key in cell.metadata.get("check", {}).items()
]


def verdict(name, answer, key=None):
    return judge(answer, keys.verdicts(key or dict(KEYS)[name]))


@pytest.mark.parametrize(("name", "key"), KEYS, ids=[name for name, _ in KEYS])
def test_each_key_tells_right_from_wrong_without_giving_the_answer(name, key):
    answer, within = key["answer"], options.within(key)
    assert verdict(name, round(answer, 3), key) == "맞았다."
    assert verdict(name, answer + 1.3 * within, key) != "맞았다."
    for mistake, advice in key.get("mistakes", {}).items():
        assert advice in verdict(name, float(mistake), key)
    assert "다시 생각해" not in verdict(name, round(answer - 4e-4, 2), key) or abs(answer) < 0.1
    said = " ".join([key["hint"], *key.get("mistakes", {}).values()])
    assert all(abs(float(number.value) - answer) > within for number in numbers_in(said))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (1 / 3, "1 − PPV"),
        (25, "백분율"),
        (30, "인원수"),
        (0.9, "분모"),
        (..., "아직 답을"),
        ([0.25, 0.5], "수 하나"),
        (float("nan"), "수 하나"),
        ("25%", "맞았다"),
        ("1/4", "맞았다"),
        ("0,25", "수 하나"),
        (np.float32(0.25), "맞았다"),
        (pd.Series([0.25]), "맞았다"),
    ],
)
def test_the_usual_ways_to_answer(answer, words):
    assert words in verdict("fpr", answer)


def test_a_small_answer_has_a_small_tolerance():
    verdicts = [verdict("", x, {"answer": 0.004, "hint": ""}) for x in (0, 0.004, 0.0042, 0.008)]
    assert [each == "맞았다." for each in verdicts] == [False, True, True, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_simulation_with_a_seed_of_her_own_is_right_too(seed):
    records = feedback.simulate(explore=0.9, runs=4000, seed=seed).records[:, :-1]
    treated, control = recommender.simulate(seed=seed)["잔존율"].iloc[-1]
    flipped = (records[:, :, 0] <= records[:, :, 1]).any(axis=1).mean()
    answers = {"flipped": flipped, "kept_treated": treated, "kept_control": control}
    assert {verdict(name, value) for name, value in answers.items()} == {"맞았다."}
