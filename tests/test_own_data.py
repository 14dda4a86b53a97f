"""The capstone's recipes, taken from the page and run on files as people save them."""

import re

import numpy as np
import pandas as pd
import pytest

from biaslab import audit, lending, models
from tests.book import PAGES

PAGE = PAGES["audit"].text
PEOPLE = lending.simulate(n=600)
SHEET = pd.DataFrame(
    {
        # 똠 is in CP949 but not in EUC-KR.
        "연령대": PEOPLE["age"].astype(str).replace("노년", "똠방, 노년"),
        "상환": np.where(PEOPLE["repaid"], "예", "아니요"),
        "심사": np.where(PEOPLE["income"] > 0.7, "승인", "거절"),
        "점수": PEOPLE["income"],
    }
)
EXPECTED = audit(PEOPLE["repaid"], PEOPLE["income"] > 0.7, SHEET["연령대"])


def recipe(row):
    return re.search(rf"^\|[^|]*{re.escape(row)}.*?\|.*?`(.*?)`", PAGE, re.MULTILINE)[1]


def listing(start):
    return re.search(rf"```python\n({start}.*?)```", PAGE, re.DOTALL)[1]


def audited(mine):
    line = re.search(r"^report = (audit\(mine.*)", PAGE, re.MULTILINE)[1]
    return eval(line, {"audit": audit, "mine": mine})


@pytest.mark.parametrize(
    ("row", "encoding"),
    [
        ("CSV(쉼표로 분리)", "cp949"),
        ("CSV UTF-8", "utf-8-sig"),
        ("스프레드시트", "utf-8"),
        (".xlsx", None),
    ],
)
def test_each_way_of_saving(tmp_path, row, encoding):
    path = tmp_path / ("내 파일.csv" if encoding else "내 파일.xlsx")
    typed = SHEET.assign(상환=SHEET["상환"] + np.tile(["", " "], 300))
    if encoding:
        typed.to_csv(path, index=False, encoding=encoding, lineterminator="\r\n")
    else:
        typed.to_excel(path, index=False)
    assert audited(eval(recipe(row), {"pd": pd, "path": path})).equals(EXPECTED)


def test_a_total_row_stops_the_audit(tmp_path):
    path = tmp_path / "합계.csv"
    path.write_text(SHEET.to_csv(index=False) + "합계,,,12\n", encoding="cp949")
    with pytest.raises(ValueError, match=r"빈 값이 1개.*601번째 행"):
        audited(pd.read_csv(path, encoding="cp949"))


def test_the_score_recipe_keeps_a_blank_score_blank():
    code = listing("decision = ").replace("\naudit(", "\nreport = audit(")
    names = {"pd": pd, "np": np, "audit": audit, "mine": SHEET}
    exec(code, names)
    assert names["report"].equals(EXPECTED)
    with pytest.raises(ValueError, match=r"^decision: 빈 값이 1개"):
        exec(code, names | {"mine": SHEET.assign(점수=SHEET["점수"].mask(SHEET.index == 4))})


def test_the_fairlearn_listing_gives_the_same_fnr():
    names = {"test": PEOPLE, "approved": PEOPLE["income"] > 0}
    exec(listing("from fairlearn"), names)
    ours = audit(PEOPLE["repaid"], names["approved"], PEOPLE["age"])["FNR"]
    assert names["frame"].by_group.to_dict() == pytest.approx(ours.to_dict())


def test_a_model_does_not_depend_on_units_or_label_spelling():
    features = ["income", "history"]
    mine = PEOPLE.assign(income=4e7 + 1e7 * PEOPLE["income"], repaid=SHEET["상환"])
    expected = models.logistic(PEOPLE, PEOPLE, features, "repaid")
    found = models.logistic(mine, mine, features, "repaid", positive="예")
    assert found == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"repaid": SHEET["상환"]}, r"^label.*positive="),
        ({"repaid": PEOPLE["repaid"] + 1}, r"^label.*positive="),
        ({"income": "1,000"}, r"^features: income 열은 수가 아니다.*thousands"),
        ({"income": PEOPLE["income"].shift()}, r"^features: income 열에 빈 값.*1개.*1번째 행"),
    ],
)
def test_a_model_refuses_what_it_would_have_to_guess(change, message):
    with pytest.raises(ValueError, match=message):
        models.logistic(PEOPLE.assign(**change), PEOPLE, ["income"], "repaid")
