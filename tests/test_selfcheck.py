import numpy as np
import pandas as pd
import pytest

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
    answer, within = key["answer"], key.get("within", options.DEFAULT_WITHIN)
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
