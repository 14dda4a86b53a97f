from random import Random

import pandas as pd

from biaslab import compas, rates
from publish.teaching.questions import Choice, Numeric


def forced_fpr(rng: Random) -> Numeric:
    base, ppv = rng.choice([0.1, 0.25, 0.3, 0.4]), rng.choice([0.6, 0.7, 0.75, 0.8])
    fnr = rng.choice([0.1, 0.2, 0.3])
    return Numeric(
        f"어느 집단에서 기저율이 {base}, 양성예측도(PPV)가 {ppv}, 거짓음성률(FNR)이 {fnr}이다. "
        "거짓양성률(FPR)을 구하라.",
        float(compas.implied_fpr(base, ppv, fnr)),
        "항등식에 따라 기저율의 오즈, (1 − PPV) ÷ PPV, 1 − FNR을 곱한다.",
        f"{base} ÷ (1 − {base}) × (1 − {ppv}) ÷ {ppv} × (1 − {fnr})",
    )


def ppv_from_errors(rng: Random) -> Numeric:
    positives = rng.choice([100, 200, 300, 400])
    fpr, fnr = rng.choice([0.1, 0.2, 0.3]), rng.choice([0.15, 0.25, 0.4])
    fp, fn = round((1000 - positives) * fpr), round(positives * fnr)
    tp = positives - fn
    counts = pd.DataFrame([{"TP": tp, "FP": fp, "FN": fn, "TN": 1000 - positives - fp}])
    return Numeric(
        f"1,000명 가운데 {positives}명이 실제 양성이다. 판정의 거짓양성률(FPR)은 {fpr}, "
        f"거짓음성률(FNR)은 {fnr}이다. 양성예측도(PPV)를 구하라.",
        rates.from_counts(counts).loc[0, "PPV"],
        f"참양성은 {tp}명, 거짓양성은 {fp}명이고, 둘의 합이 양성 판정을 받은 인원이다.",
        f"{tp} ÷ ({tp} + {fp})",
    )


def fnr_gap(rng: Random) -> Numeric:
    a, b = (
        {"TP": rng.choice(tp), "FN": rng.choice(fn), "FP": 5 * rng.randint(1, 9), "TN": 100}
        for tp, fn in (([60, 75, 90], [10, 15, 30]), ([20, 25, 30], [20, 25, 35]))
    )
    fnr = rates.from_counts(pd.DataFrame([a, b]))["FNR"]
    said = [
        "참양성 {TP}명, 거짓음성 {FN}명, 거짓양성 {FP}명, 참음성 {TN}명".format(**g) for g in (a, b)
    ]
    return Numeric(
        f"집단 A는 {said[0]}이고, 집단 B는 {said[1]}이다. B의 거짓음성률(FNR)에서 A의 "
        "거짓음성률을 뺀 값을 구하라.",
        fnr[1] - fnr[0],
        "FNR의 분모는 실제 양성, 곧 참양성과 거짓음성의 합이다.",
        f"{b['FN']} ÷ ({b['TP']} + {b['FN']}) − {a['FN']} ÷ ({a['TP']} + {a['FN']})",
    )


QUESTIONS = [
    Choice(
        "스팸 필터에서 스팸을 양성이라 하자. 이 필터의 거짓양성률(FPR)은 무엇인가?",
        "정상 메일 가운데 스팸함에 들어간 비율",
        "FPR의 분모는 실제 음성이다.",
        {
            "스팸함의 메일 가운데 정상 메일의 비율": "분모가 양성 판정이므로 1 − PPV다.",
            "스팸 메일 가운데 걸러지지 않은 비율": "분모가 실제 양성이므로 FNR이다.",
            "전체 메일 가운데 잘못 걸러진 정상 메일의 비율": (
                "분모가 전체여서 기저율에 따라 달라진다."
            ),
        },
    ),
    Choice(
        "어떤 위험 점수가 두 집단 모두에서 보정되어 있다. 두 집단에 같은 임계값을 쓸 때 "
        "반드시 같은 것은?",
        "점수가 같은 사람들의 실제 양성 비율",
        "보정은 점수의 성질이어서, 임계값으로 자른 뒤의 비율까지 맞추어 주지는 않는다.",
        {
            "양성 판정을 받은 사람들의 실제 양성 비율": (
                "임계값 위의 점수 분포가 다르면 PPV는 다를 수 있다."
            ),
            "실제 음성인 사람들이 양성 판정을 받는 비율": "보정된 점수에서도 FPR은 다를 수 있다.",
            "전체 가운데 양성 판정을 받는 비율": "선택률은 집단의 점수 분포에 달려 있다.",
        },
    ),
    Choice(
        "기저율은 집단 A가 B보다 높고, PPV와 FNR은 두 집단에서 같다. 두 집단 모두에 참양성, "
        "거짓양성, 참음성이 있다. FPR은 어떠한가?",
        "반드시 A가 더 높다.",
        "항등식에서 나머지 인수가 같으므로 FPR은 기저율의 오즈에 비례한다.",
        {
            "반드시 B가 더 높다.": "실제 음성의 비율은 B가 더 높지만, 그것은 FPR의 분모다.",
            "반드시 두 집단에서 같다.": "기저율이 다르면 세 비율이 모두 같을 수 없다.",
            "모형에 따라 어느 쪽도 높을 수 있다.": "항등식은 모형에 대해 아무것도 가정하지 않는다.",
        },
    ),
    forced_fpr,
    ppv_from_errors,
    fnr_gap,
]
