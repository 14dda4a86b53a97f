"""nbval skips pictures, so figures are tested by the data they hold."""

from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from biaslab import audit, data, explorers, plots, table

pytestmark = pytest.mark.filterwarnings("error:Glyph")
VALUES = pd.DataFrame({"가": [0.1, 0.4], "나": [0.3, np.nan]}, pd.Index([1, 2], name="회차"))


@pytest.fixture(autouse=True)
def drawn():
    yield
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")


def test_lines_hold_their_data_and_differ_without_colour():
    first, second = plots.lines(VALUES, "비율").lines
    assert first.get_xydata().tolist() == [[1, 0.1], [2, 0.4]]
    assert first.get_linestyle() != second.get_linestyle()


def test_bars_differ_without_colour_and_call_nan_undefined():
    ax = plots.bars(VALUES, "비율", percent=True)
    assert [bar.get_width() for bar in ax.patches] == [0.1, 0.4, 0.3, 0]
    assert [text.get_text() for text in ax.texts] == ["10.0%", "40.0%", "30.0%", "정의 안 됨"]
    assert ax.patches[0].get_hatch() != ax.patches[2].get_hatch()


def test_histograms_show_shares():
    ax = plots.histograms({"가": [0, 0, 0, 1], "나": [1, 1]}, "값")
    assert ax.patches[0].get_data().values[[0, -1]].tolist() == [0.75, 0.25]


def test_plots_of_an_audit_show_its_rows():
    people = data.compas()
    columns = people["rearrested"], people["decile"] >= 5, people[["sex", "decile"]]
    report = audit(*columns, intervals=True)
    (ax,) = plots.rates(report, ["기저율"]).axes
    spans, dots = ax.collections
    assert list(dots.get_offsets()[:, 0]) == approx(list(report["기저율"]))
    assert [span[0, 0] for span in spans.get_segments()] == approx(list(report["기저율 하한"]))
    assert ax.get_yticklabels()[0].get_text() == "여성 · 1 (소표본)"
    women, _ = plots.curves(report, "기저율", "재체포율").lines
    assert list(women.get_ydata()) == list(report.loc["여성", "기저율"])


def test_a_group_name_stays_text():
    name = r"<b>$\oops$ 값"
    report = audit([0, 1], [0, 1], [name, name])
    assert name in plots.rates(report).axes[0].get_yticklabels()[0].get_text()
    assert "&lt;b&gt;" in table(report)._repr_html_()


@pytest.mark.parametrize(
    ("name", "options", "percents"),
    [
        ("compas", ("7점 이상", "5점 이상"), [[24.9, 48.6, 68.6], [23.5, 47.7, 59.1]]),
        ("proxy", ("1배",), [[74.9, 83.7, 43.6]]),
        ("obermeyer", ("0.9", "검사와 동네", "의료비"), [[20.6, 30.0]]),
        ("subgroup", ("같은 특성, 반대 방향", "5%", "40"), [[22.2, 77.8, 25.0]]),
    ],
)
def test_an_explorer_holds_the_chapters_numbers(name, options, percents):
    export = getattr(explorers, name)().export()
    scene = list(product(*(control["options"] for control in export["controls"]))).index(options)
    tolerance = 1 if name == "obermeyer" else 0
    assert np.array(export["percents"][scene]) == approx(np.array(percents), abs=tolerance)
