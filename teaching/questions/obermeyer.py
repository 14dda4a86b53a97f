from random import Random

import pandas as pd

from biaslab import obermeyer, rates
from publish.teaching.questions import Choice, Numeric

BASE, SLOPE, _ = obermeyer.USE["cost"]
MODEL = f"의료 필요가 u인 환자의 의료비는 ({BASE} + {SLOPE}u)에 접근성을 곱한 값이다."


def costs(needs: list[float], in_b: list[bool], access: float) -> pd.Series:
    return obermeyer.noiseless_cost(pd.DataFrame({"need": needs, "in_b": in_b}), access)


def need_at_equal_cost(rng: Random) -> Numeric:
    access, need = rng.choice([0.5, 0.6, 0.7, 0.75]), rng.choice([0.5, 1, 1.5, 2.5])
    other, at_0, at_1 = costs([need, 0, 1], [False, True, True], access)
    return Numeric(
        f"{MODEL} 환자 갑은 접근성이 1이고 필요가 {need}이다. 접근성이 {access}인 환자 을의 "
        "의료비가 갑과 같다면, 을의 필요는 얼마인가?",
        (other - at_0) / (at_1 - at_0),
        "두 의료비가 같다고 놓고 필요에 대해 푼다.",
        f"(({BASE} + {SLOPE} × {need}) ÷ {access} − {BASE}) ÷ {SLOPE}",
        digits=2,
    )


def sicker_but_cheaper(rng: Random) -> Numeric:
    access, need = rng.choice([0.5, 0.6, 0.7]), rng.choice([1, 1.5, 2])
    sicker = need + rng.choice([0.25, 0.5, 0.75])
    first, second = costs([need, sicker], [False, True], access)
    return Numeric(
        f"{MODEL} 환자 갑은 접근성이 1이고 필요가 {need}이다. 을은 접근성이 {access}이고 필요가 "
        f"{sicker}이다. 갑의 의료비에서 을의 의료비를 뺀 값을 구하라.",
        first - second,
        "을이 더 아프지만 의료비로 줄을 세우면 갑이 앞선다.",
        f"{BASE} + {SLOPE} × {need} − {access} × ({BASE} + {SLOPE} × {sicker})",
        digits=0,
    )


def share_among_chosen(rng: Random) -> Numeric:
    share, low, high = rng.choice([20, 25, 40, 50]), rng.choice([1, 2, 3]), rng.choice([4, 5, 6])
    rest = 100 - share
    cells = {"TP": share * low, "FN": share * (100 - low), "FP": rest * high}
    counts = pd.DataFrame([cells | {"TN": rest * (100 - high)}])
    return Numeric(
        f"환자의 {share}%가 집단 B이고 의료 필요의 분포는 두 집단에서 같다. 예측 의료비로 뽑았더니 "
        f"B에서는 {low}%, 나머지에서는 {high}%가 뽑혔다. 뽑힌 환자 가운데 B의 비중을 0과 1 사이의 "
        "수로 구하라.",
        rates.from_counts(counts).loc[0, "PPV"],
        "집단마다 인구 비중에 뽑힌 비율을 곱해 비교한다.",
        f"{share} × {low} ÷ ({share} × {low} + (100 − {share}) × {high})",
    )


QUESTIONS = [
    Choice(
        "다음 가운데 집단 사이의 목표변수 편향을 가장 직접적으로 보여 주는 것은?",
        "필요가 같은 환자라도 한 집단의 의료비가 더 적다.",
        "원하는 것과 기록된 것이 집단마다 다르게 어긋난다.",
        {
            "두 집단 모두에서 의료비가 필요와 똑같이 크게 어긋난다.": (
                "어긋나는 정도가 집단마다 같다."
            ),
            "필요가 더 큰 집단의 의료비가 평균적으로 더 많다.": (
                "의료비가 필요를 따라가는 것은 편향이 아니다."
            ),
            "학습 자료에 한 집단의 환자가 더 적게 들어 있다.": (
                "표본의 구성은 목표변수와 다른 문제다."
            ),
        },
    ),
    Choice(
        "방문 횟수 하나로 의료비를 예측하는 선형회귀가 있다. 점수가 높은 환자부터 정해진 인원을 "
        "뽑았더니, 병원에 가기 어려운 집단 B가 필요에 비해 덜 뽑혔다. 방문이 많은 환자일수록 "
        "의료비도 필요도 크다. 목표변수만 의료 필요로 바꾸면?",
        "B가 전과 똑같은 수만큼 뽑힌다.",
        "어느 쪽이든 방문이 많은 순서로 줄을 세우고, 방문에도 접근성이 들어 있다.",
        {
            "B가 필요에 맞는 수만큼 뽑힌다.": "누가 덜 방문하는 집단인지 알려 줄 특성이 없다.",
            "B가 전보다 늘지만 여전히 덜 뽑힌다.": (
                "방문이 같으면 점수도 같아 순서가 바뀌지 않는다."
            ),
            "B가 전보다 더 적게 뽑힌다.": "점수의 눈금만 바뀌고 순서는 바뀌지 않는다.",
        },
    ),
    Choice(
        "의료 필요의 분포는 두 집단에서 같지만, 집단 B는 같은 병에도 의료비를 덜 쓴다. 접근성과 "
        "무관한 검사 결과로 의료비를 예측해, 예측값이 높은 환자부터 정해진 인원을 뽑는다. 이 "
        "모형에 집단을 특성으로 더하면?",
        "의료비를 더 잘 맞히고 B는 덜 뽑힌다.",
        "모형이 B는 같은 병에도 돈을 덜 쓴다는 것을 배운다.",
        {
            "의료비를 더 잘 맞히고 B는 더 뽑힌다.": (
                "치우친 목표변수를 잘 맞힐수록 치우침도 재현한다."
            ),
            "의료비를 더 못 맞히고 B는 더 뽑힌다.": (
                "집단을 알려 준다고 모형이 공정을 추구하지는 않는다."
            ),
            "의료비를 더 못 맞히고 B는 덜 뽑힌다.": "집단은 의료비를 맞히는 데 도움이 되는 정보다.",
        },
    ),
    need_at_equal_cost,
    sicker_but_cheaper,
    share_among_chosen,
]
