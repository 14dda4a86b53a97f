from random import Random

import pandas as pd

from biaslab import rates, subgroup
from biaslab.maths import proportion_se
from publish.teaching.questions import Choice, Numeric


def overall_accuracy(rng: Random) -> Numeric:
    few, many = rng.choice([40, 60, 80, 120]), rng.choice([800, 1200, 1600])
    low, high = rng.choice([0.25, 0.4, 0.55]), rng.choice([0.85, 0.9, 0.96])
    right = few * low + many * high
    counts = pd.DataFrame([{"TP": right, "TN": 0, "FP": few + many - right, "FN": 0}])
    return Numeric(
        f"어느 모형의 정확도가 다수 집단 {many}명에서는 {high}, 소수 집단 {few}명에서는 {low}이다. "
        "전체 정확도를 구하라.",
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
        "특성의 분포는 같고 특성과 결과의 관계는 정반대인 두 집단이 있다. 어떤 규칙을 써도 두 "
        f"집단의 정확도를 더하면 1이다. 소수 집단의 비중은 {share}이다. 소수 집단에 큰 가중치를 주어 "
        f"학습한 모형의 소수 집단 정확도는 {accuracy}이다. 가중하지 않은 전체 정확도를 구하라.",
        subgroup.exact(share=share, slope=slope, weight=100)["전체"],
        "소수 집단이 맞는 만큼 다수 집단이 틀린다.",
        f"{share} × {accuracy} + (1 − {share}) × (1 − {accuracy})",
        digits=2,
    )


QUESTIONS = [
    Choice(
        "어느 모형이 전체의 열에 아홉을 맞힌다. 인구의 50분의 1인 집단에서의 정확도에 대해 "
        "이것만으로 말할 수 있는 것은?",
        "전부 틀렸을 수도 있다.",
        "틀린 사람의 수가 그 집단의 인원보다 많다.",
        {
            "전체와 비슷하게 열에 아홉쯤이다.": "작은 집단은 평균에 거의 영향을 주지 않는다.",
            "적어도 절반은 맞혔다.": "정확도는 동전 던지기보다 낮을 수 있다.",
            "전체보다 반드시 낮다.": "작은 집단이라고 늘 더 틀리는 것은 아니다.",
        },
    ),
    Choice(
        "두 집단에서 특성 x의 분포는 같고, 각 x에서 양성일 확률은 두 집단의 값을 더하면 1이다. "
        "두 집단 모두에서 정확도가 절반을 넘게 할 수 있는 방법은?",
        "집단과 x의 상호작용을 모형에 넣는다.",
        "x만 보는 규칙으로는 두 집단의 정확도의 합이 늘 1이다.",
        {
            "두 집단의 가중치 합을 같게 맞춘다.": "함께 통하는 규칙이 없어 가중치로는 안 된다.",
            "소수 집단의 자료를 훨씬 많이 모은다.": "x만 보는 한 실패가 다른 집단으로 옮겨 갈 뿐이다.",
            "x만 쓰되 더 복잡한 모형으로 바꾼다.": "한계는 x만 보는 모든 규칙에 적용된다.",
        },
    ),
    Choice(
        "시험 자료를 하위집단 수십 개로 나누어 살폈더니, 십여 명인 한 집단에서 정확도가 유난히 "
        "낮았다. 가장 알맞은 대응은?",
        "구간과 살핀 집단의 수를 밝히고 새 자료로 확인한다.",
        "작은 집단을 많이 살피면 우연한 격차가 나오지만, 진짜일 수도 있다.",
        {
            "그 집단을 차별하는 모형이라고 결론짓는다.": "우연만으로도 이런 집단이 나올 수 있다.",
            "인원이 적으니 문제가 없다고 결론짓는다.": "증거가 약한 것과 격차가 없는 것은 다르다.",
            "그 집단을 큰 집단에 합쳐 평균만 보고한다.": "합치면 실패가 있어도 가려진다.",
        },
    ),
    overall_accuracy,
    small_group_error,
    after_heavy_weight,
]
