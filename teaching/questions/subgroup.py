from random import Random

import pandas as pd

from biaslab import rates, subgroup
from biaslab.maths import proportion_se
from publish.teaching.questions import Choice, Numeric

OPPOSITE = (
    "특성 x의 분포는 다수 집단과 소수 집단에서 같다. x가 클수록 다수 집단에서는 양성이 많아지는데, "
    "어느 x에서나 소수 집단이 양성일 확률은 다수 집단이 음성일 확률과 같다."
)


def overall_accuracy(rng: Random) -> Numeric:
    few, many = rng.choice([40, 60, 80, 120]), rng.choice([800, 1200, 1600])
    low, high = rng.choice([0.25, 0.4, 0.55]), rng.choice([0.85, 0.9, 0.96])
    right = few * low + many * high
    counts = pd.DataFrame([{"TP": right, "TN": 0, "FP": few + many - right, "FN": 0}])
    return Numeric(
        f"어느 모형의 정확도가 다수 집단 {many:,}명에서는 {high}, 소수 집단 {few}명에서는 "
        f"{low}이다. 전체 정확도를 구하라.",
        rates.from_counts(counts).loc[0, "정확도"],
        "전체 정확도는 인원으로 가중한 평균이어서 다수 집단의 값에 가깝다.",
        f"({many} × {high} + {few} × {low}) ÷ ({many} + {few})",
    )


def small_group_error(rng: Random) -> Numeric:
    people, accuracy = rng.choice([20, 25, 40, 50, 100]), rng.choice([0.6, 0.8])
    right = round(people * accuracy)
    return Numeric(
        f"어느 하위집단의 {people}명 가운데 {right}명을 모형이 맞혔다. 이 집단에서 구한 정확도의 "
        "표준오차를 추정하라.",
        proportion_se(right / people, people),
        f"정확도는 {accuracy}이고, 표본비율의 표준오차는 그 집단의 인원으로 구한다.",
        f"√({accuracy} × (1 − {accuracy}) ÷ {people})",
    )


def after_heavy_weight(rng: Random) -> Numeric:
    share, slope = rng.choice([0.1, 0.15, 0.2, 0.25]), rng.choice([1, 1.5, 3, 4, 6])
    accuracy = f"{subgroup.best_accuracy(slope):.3f}"
    return Numeric(
        f"{OPPOSITE} 소수 집단은 전체의 {share:.0%}다. 소수 집단에 큰 가중치를 주고 x만으로 "
        f"학습한 모형의 정확도는 소수 집단에서 {accuracy}이다. 모든 사람을 똑같이 한 명으로 센 "
        "전체 정확도를 구하라.",
        subgroup.exact(share=share, slope=slope, weight=100)["전체"],
        "한 집단에서 맞을 확률이 곧 다른 집단에서 틀릴 확률이므로 두 정확도의 합은 1이다.",
        f"{share} × {accuracy} + (1 − {share}) × (1 − {accuracy})",
        digits=2,
    )


QUESTIONS = [
    Choice(
        "어느 모형이 1,000명 가운데 900명을 맞혔다. 이 1,000명 가운데 20명은 소수 집단이다. "
        "소수 집단의 정확도는 얼마까지 낮을 수 있는가?",
        "0%",
        "틀린 100명 안에 소수 집단 20명이 모두 들어갈 수 있다.",
        {
            "90%": "작은 집단의 정확도는 전체와 크게 다를 수 있다.",
            "50%": "정확도는 동전 던지기보다 낮을 수 있다.",
            "80%": "소수 집단의 인원을 틀린 인원으로 나눈 값은 오류율이 아니다.",
        },
    ),
    Choice(
        f"{OPPOSITE} x만 쓰는 지금의 모형을 고쳐 두 집단 모두에서 정확도가 절반을 넘게 하려면?",
        "집단과 x의 상호작용을 모형에 넣는다.",
        "x만 보는 규칙으로는 두 집단의 정확도의 합이 늘 1이다.",
        {
            "두 집단의 가중치 합을 같게 맞춘다.": "함께 통하는 규칙이 없어 가중치로는 안 된다.",
            "소수 집단의 자료를 훨씬 많이 모아 학습한다.": (
                "x만 보는 한, 실패가 다른 집단으로 옮겨 갈 뿐이다."
            ),
            "x만 쓰되 더 복잡한 모형으로 바꾼다.": "한계는 x만 보는 모든 규칙에 적용된다.",
        },
    ),
    Choice(
        "시험 자료를 하위집단 수십 개로 나누어 살폈더니, 십여 명인 한 집단에서 정확도가 유난히 "
        "낮았다. 이 격차가 우연인지 가리는 방법으로 가장 알맞은 것은?",
        "그 집단의 자료를 새로 모아 다시 잰다.",
        "작은 집단을 많이 살피면 우연한 격차가 나온다. 우연이라면 새 자료에서는 사라진다.",
        {
            "같은 자료에서 그 집단 하나만 따로 검정한다.": (
                "수십 개 가운데 가장 나쁜 것을 골랐다는 사실이 빠진다."
            ),
            "그 집단을 빼고 전체 정확도를 다시 잰다.": (
                "작은 집단은 전체 정확도에 거의 영향을 주지 않는다."
            ),
            "그 집단을 비슷한 큰 집단에 합쳐 다시 잰다.": "합치면 실패가 있어도 가려진다.",
        },
    ),
    overall_accuracy,
    small_group_error,
    after_heavy_weight,
]
