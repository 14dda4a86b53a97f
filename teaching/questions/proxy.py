from random import Random

import pandas as pd
from scipy.special import ndtr

from biaslab import proxy, rates
from publish.teaching.questions import Choice, Numeric


def best_recovery(rng: Random) -> Numeric:
    k, shift = rng.choice(
        [(4, 0.2), (4, 0.4), (9, 0.4), (16, 0.3), (16, 0.4), (25, 0.4), (64, 0.3)]
    )
    table = ", ".join(f"Φ({z / 5:g}) = {ndtr(z / 5):.3f}" for z in range(1, 7))
    return Numeric(
        f"크기가 같은 두 집단이 있다. 특성 {k}개는 집단 안에서 서로 독립이고 분산이 1인 "
        f"정규분포를 따르며, 집단 사이의 평균 차이는 각각 {shift}이다. 이 특성들로 집단을 맞히는 "
        f"정확도의 최댓값을 구하라. 표준정규분포의 누적분포함수 Φ의 값은 {table}이다.",
        proxy.exact_recovery(shift * k**0.5, share=0.5),
        "경계는 두 평균의 한가운데이므로, 평균 사이 거리의 절반을 Φ에 넣는다.",
        f"Φ({shift} × √({k}) ÷ 2)",
    )


def guess_by_job(rng: Random) -> Numeric:
    men_x, women_x = 10 * rng.randint(6, 12), 10 * rng.randint(1, 4)
    men_y, women_y = 10 * rng.randint(1, 4), 10 * rng.randint(5, 9)
    counts = pd.DataFrame([{"TP": men_x, "FP": women_x, "FN": men_y, "TN": women_y}])
    return Numeric(
        f"직종 X에는 남성 {men_x}명과 여성 {women_x}명, 직종 Y에는 남성 {men_y}명과 여성 "
        f"{women_y}명이 있다. 직종만 보고 그 직종에 더 많은 성별로 답할 때, 전체 가운데 맞히는 "
        "비율을 구하라.",
        rates.from_counts(counts).loc[0, "정확도"],
        "X에서는 남성을, Y에서는 여성을 맞힌다.",
        f"({men_x} + {women_y}) ÷ {men_x + women_x + men_y + women_y}",
    )


def blind_rule(rng: Random) -> Numeric:
    men, women = rng.choice([200, 250, 400]), rng.choice([100, 150])
    men_out, women_out = men * rng.choice([1, 2]) // 10, women * rng.choice([3, 4, 5, 6]) // 10
    counts = pd.DataFrame({"인원": [men, women], "선택 인원": [men - men_out, women - women_out]})
    selected = rates.from_counts(counts)["선택률"]
    return Numeric(
        f"성별은 보지 않고 경력 공백이 없는 지원자를 모두 통과시키는 규칙이 있다. 남성 {men}명 "
        f"가운데 {men_out}명, 여성 {women}명 가운데 {women_out}명에게 경력 공백이 있다. 여성의 "
        "선택률을 남성의 선택률로 나눈 비를 구하라.",
        selected[1] / selected[0],
        "선택률은 집단마다 공백이 없는 사람의 비율이다.",
        f"(1 − {women_out} ÷ {women}) ÷ (1 − {men_out} ÷ {men})",
    )


QUESTIONS = [
    Choice(
        "출신 지역을 입력에서 뺀 대출 모형에서 지역별 승인율이 크게 달랐다. 표본은 충분히 크다. "
        "이것만으로 말할 수 있는 것은?",
        "모형이 쓰는 특성의 분포가 지역마다 다르다.",
        "입력의 분포가 같다면 승인율도 같아야 한다. 부당한지는 따로 따져야 한다.",
        {
            "모형이 일부 지역의 신청자를 부당하게 차별한다.": (
                "격차를 만든 특성과 목표변수가 정당한지 아직 모른다."
            ),
            "모형의 판정에는 지역의 정보가 들어 있지 않다.": (
                "대리변수가 지역의 정보를 전할 수 있다."
            ),
            "신청자가 실제로 갚는 비율이 지역마다 다르다.": (
                "승인율은 모형의 판정이지 실제 결과가 아니다."
            ),
        },
    ),
    Choice(
        "특성 수백 개가 모두 보호 속성과 상관이 약하다. 보호 속성의 정보가 특성에 "
        "얼마나 남아 있는지 알아보는 방법으로 가장 알맞은 것은?",
        "특성 전체로 보호 속성을 맞혀 본다.",
        "약한 대리변수도 여럿이 모이면 집단을 드러낸다.",
        {
            "가장 큰 상관계수 하나를 확인한다.": "하나씩 보아서는 합친 힘이 드러나지 않는다.",
            "보호 속성의 열이 지워졌는지 확인한다.": "열을 지워도 정보는 다른 특성에 남는다.",
            "모형의 전체 정확도가 높은지 확인한다.": "목표변수를 맞히는 것과는 다른 문제다.",
        },
    ),
    Choice(
        "실력의 분포는 같은데 과거의 담당자가 집단 A를 낮게 평가했다. 집단 열을 지우고 이 기록으로 "
        "학습한다. 실력과는 무관하지만 집단과 상관이 있는 특성을 모형은 어떻게 쓰는가?",
        "A로 보이는 지원자의 점수를 낮추는 데 쓴다.",
        "그 특성은 누가 낮게 평가받았는지를 알려 주므로 기록을 맞히는 데 도움이 된다.",
        {
            "실력과 무관하므로 점수에 반영하지 않는다.": (
                "모형이 맞히는 것은 실력이 아니라 과거의 평가다."
            ),
            "A로 보이는 지원자의 점수를 높이는 데 쓴다.": (
                "모형은 기록이 틀렸다는 것을 모르므로 바로잡지 못한다."
            ),
            "자료가 적을 때에만 우연히 쓴다.": "실제로 있는 관계여서 자료가 많을수록 뚜렷해진다.",
        },
    ),
    best_recovery,
    guess_by_job,
    blind_rule,
]
