"""그림을 그린다. 불러오기만 해도 matplotlib에 한글 글꼴이 설정된다.

계열은 색뿐 아니라 선 모양, 점 모양, 빗금으로도 구별되므로 흑백으로 인쇄해도 읽힌다.
그림은 휴대전화에서도 글자가 읽히도록 폭을 좁게 잡았다.
"""

import atexit
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from importlib.resources import as_file, files
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator, PercentFormatter

from biaslab import require
from biaslab.tables import HEADINGS, UNDEFINED, row_name, written

WIDTH = 4.4
COLOURS = ["#005a9c", "#e07b00", "#222222", "#3f9e7c", "#a8508a"]
DASHES = ["-", "--", ":", "-."]
MARKERS = ["o", "s", "^", "D", "v"]
HATCHES = ["", "////", "....", "xxxx"]


def lines(
    values: Any,
    ylabel: str,
    *,
    percent: bool = False,
    reference: Mapping[str, float] | None = None,
    bands: Mapping[str, tuple[Any, Any]] | None = None,
    limits: tuple[float, float] | None = None,
) -> Axes:
    """열마다 선 하나를 그린다. 가로축은 인덱스다.

    reference는 {이름: 높이}로 주는 기준선, bands는 {열 이름: (아래, 위)}로 주는 띠다.
    """
    frame = pd.DataFrame(values)
    ax = _axes(3.1)
    styles = zip(cycle(COLOURS), cycle(DASHES), cycle(MARKERS))
    for (name, column), (colour, dash, marker) in zip(frame.items(), styles, strict=False):
        dots = marker if len(frame) <= 12 else ""
        ax.plot(frame.index, column, dash, color=colour, marker=dots, label=row_name(name))
        if bands and name in bands:
            ax.fill_between(frame.index, *bands[name], color=colour, alpha=0.18, linewidth=0)
    for name, height in (reference or {}).items():
        ax.axhline(height, color="0.5", linewidth=1, label=name, zorder=1)
    if pd.api.types.is_integer_dtype(frame.index):
        ax.xaxis.set_major_locator(MaxNLocator(10 if len(frame) <= 10 else 6, integer=True))
    ax.set(xlabel=HEADINGS.get(frame.index.name, frame.index.name), ylabel=ylabel, ylim=limits)
    ax.grid(axis="y")
    return _finish(ax, ax.yaxis if percent else None)


def curves(report: pd.DataFrame, rate: str, ylabel: str) -> Axes:
    """(집단, 점수)로 나눈 audit 결과에서 한 비율을 집단마다 선과 신뢰구간의 띠로 그린다."""
    if report.index.nlevels != 2 or f"{rate} 하한" not in report:
        raise ValueError("report: 집단 열 둘과 intervals=True로 구한 audit 결과여야 한다.")
    values, low, high = (report[rate + end].unstack(0) for end in ("", " 하한", " 상한"))
    bands = {group: (low[group], high[group]) for group in values}
    return lines(values[report.index.unique(0)], ylabel, percent=True, bands=bands, limits=(0, 1))


def bars(
    values: Any,
    xlabel: str,
    *,
    percent: bool = False,
    reference: Mapping[str, float] | None = None,
) -> Axes:
    """행마다 가로 막대를 그리고 값을 적는다. 열이 여럿이면 막대를 나란히 놓는다."""
    frame = pd.DataFrame(values)
    rows, series = frame.shape
    ax = _axes(1.1 + rows * (0.1 + 0.2 * series))
    thickness = 0.8 / series
    styles = zip(cycle(COLOURS), cycle(HATCHES))
    for i, ((name, column), (colour, hatch)) in enumerate(zip(frame.items(), styles, strict=False)):
        places = np.arange(rows) + (i - (series - 1) / 2) * thickness
        drawn = ax.barh(places, column.fillna(0), thickness, color=colour, edgecolor="white")
        plt.setp(drawn, hatch=hatch)
        drawn.set_label(row_name(name) if series > 1 else None)
        numbers = [written(value, 1 if percent else 2, percent) for value in column]
        ax.bar_label(drawn, numbers, padding=3, bbox={"color": "white", "pad": 0.3})
    for name, place in (reference or {}).items():
        ax.axvline(place, color="0.3", linewidth=1, linestyle="--", label=name, zorder=0)
    ax.set_yticks(range(rows), [row_name(key) for key in frame.index])
    ax.set(xlabel=xlabel, ylim=(rows - 0.5, -0.5))
    ax.margins(x=0.22)
    return _finish(ax, ax.xaxis if percent else None)


def histograms(samples: Mapping[str, Any], xlabel: str, *, percent: bool = False) -> Axes:
    """표본마다 분포를 그린다. 높이는 그 표본 가운데 구간에 든 비율이다."""
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())), 40)
    ax = _axes(2.9)
    styles = zip(cycle(COLOURS), cycle(DASHES))
    for (name, sample), (colour, dash) in zip(samples.items(), styles, strict=False):
        heights = np.histogram(sample, edges)[0] / len(sample)
        ax.stairs(heights, edges, color=colour, linestyle=dash, linewidth=1.8, label=name)
        ax.stairs(heights, edges, color=colour, fill=True, alpha=0.15)
    ax.set(xlabel=xlabel, ylabel="비율")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _finish(ax, ax.xaxis if percent else None)


def rates(report: pd.DataFrame, which: Sequence[str] = ("FPR", "FNR", "PPV")) -> Figure:
    """audit 결과를 지표마다 한 칸씩 그린다. 구간이 있으면 선으로, 소표본은 빈 점으로 나타낸다."""
    which = [which] if isinstance(which, str) else which
    for rate in which:
        require.one_of("which", rate, report.columns)
    require.count("report의 집단 수", len(report), 1, 60)
    size = (WIDTH, 0.4 + len(which) * (0.45 + 0.25 * len(report)))
    figure, axes = plt.subplots(len(which), sharex=True, squeeze=False, figsize=size)
    places = np.arange(len(report))
    small = np.asarray(report.get("소표본", np.zeros(len(report), bool)))
    names = [
        row_name(key) + " (소표본)" * int(s) for key, s in zip(report.index, small, strict=True)
    ]
    for ax, rate in zip(axes[:, 0], which, strict=True):
        if f"{rate} 하한" in report:
            ax.hlines(places, report[f"{rate} 하한"], report[f"{rate} 상한"], color=COLOURS[0])
        fill = np.where(small, "white", COLOURS[0])
        ax.scatter(report[rate], places, 26, fill, edgecolors=COLOURS[0], zorder=3, clip_on=False)
        for place in places[report[rate].isna()]:
            ax.text(0.02, place, UNDEFINED, verticalalignment="center")
        ax.set_yticks(places, names)
        ax.set(xlim=(0, 1), ylim=(len(report) - 0.5, -0.5))
        ax.set_title(rate, loc="left", fontsize="medium", fontweight="bold")
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.grid(axis="x")
    return figure


def loop(steps: Sequence[str]) -> Axes:
    """네 단계가 꼬리를 물고 도는 고리를 그린다."""
    require.count("steps의 길이", len(steps), 4, 4)
    ax = _axes(2.3)
    corners = [(0.2, 0.8), (0.8, 0.8), (0.8, 0.2), (0.2, 0.2)]
    box = {"boxstyle": "round,pad=0.6", "facecolor": "#e8f1f8", "edgecolor": COLOURS[0]}
    boxes = [
        ax.text(*corner, step, ha="center", va="center", bbox=box, linespacing=1.4)
        for corner, step in zip(corners, steps, strict=True)
    ]
    for i in range(4):
        ends = {"patchA": boxes[i - 1].get_bbox_patch(), "patchB": boxes[i].get_bbox_patch()}
        arrow = {"arrowstyle": "-|>", "color": COLOURS[2], "linewidth": 1.5, **ends}
        ax.annotate("", corners[i], corners[i - 1], arrowprops=arrow)
    ax.set_axis_off()
    return ax


def _axes(height: float) -> Axes:
    return plt.subplots(figsize=(WIDTH, height))[1]


def _finish(ax: Axes, percent_axis: Any) -> Axes:
    if percent_axis:
        percent_axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        percent_axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6):zg}%")
    entries = len(ax.get_legend_handles_labels()[0])
    if entries > 1:
        ax.figure.legend(loc="outside upper center", ncols=3 if entries == 3 else 2)
    return ax


def _use_korean_style() -> None:
    # zip 파일 안에서 불러오면 글꼴을 임시 파일로 꺼내므로 끝날 때까지 붙들어 둔다.
    fonts = ExitStack()
    atexit.register(fonts.close)
    for weight in ("Regular", "Bold"):
        font = files("biaslab") / "fonts" / f"Pretendard-{weight}.otf"
        fontManager.addfont(str(fonts.enter_context(as_file(font))))
    style: Any = {
        "font.family": ["Pretendard", "DejaVu Sans"],
        "font.size": 11,
        "text.parse_math": False,
        "figure.dpi": 120,
        "figure.constrained_layout.use": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "0.9",
        "lines.linewidth": 1.8,
        "lines.markersize": 4.5,
        "legend.frameon": False,
        "legend.columnspacing": 1.0,
        "legend.handletextpad": 0.5,
        "svg.hashsalt": "biaslab",
    }
    plt.rcParams.update(style)


_use_korean_style()
