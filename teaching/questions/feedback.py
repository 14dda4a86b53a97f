from random import Random

import numpy as np

from biaslab import feedback
from publish.teaching.questions import Choice, Numeric

RULE = (
    "두 구역 A, B에 회차마다 순찰 100일을 나누어 준다. 그중 탐색률만큼은 반씩 나누고 나머지는 "
    "누적 검거 기록이 더 많은 구역에 주는데, 기록은 줄곧 A가 더 많다."
)


def record_share(rng: Random) -> Numeric:
    explore, rounds = rng.choice([0.1, 0.3, 0.5, 0.6]), rng.choice([2, 3, 4, 5])
    a, b = rng.choice([(140, 60), (150, 50), (180, 120), (250, 150)])
    expected, _ = feedback.exact(explore=explore, opening=(a, b), rounds=rounds)
    return Numeric(
        f"{RULE} 탐색률은 {explore}이고 순찰당 검거의 기댓값은 두 구역 모두 1건이다. 처음 기록이 "
        f"A {a}건, B {b}건일 때, {rounds}회차 뒤 A의 기대 기록 건수를 전체의 기대 기록 건수로 "
        "나눈 값을 구하라.",
        expected.loc["A", "기록 비중"],
        "기록은 순찰한 만큼 늘고, A는 탐색분의 절반만 빼고 모두 받는다.",
        f"({a} + {rounds} × 100 × (1 − {explore} ÷ 2)) ÷ ({a} + {b} + {rounds} × 100)",
    )


def hit_rate(rng: Random) -> Numeric:
    explore, times = rng.choice([0.1, 0.2, 0.3, 0.4]), rng.choice([2, 3, 4])
    expected, _ = feedback.exact(explore=explore, rates=(0.1, times / 10), opening=(900, 100))
    to_b = round(50 * explore)
    return Numeric(
        f"{RULE} 탐색률은 {explore}이고 순찰당 검거의 기댓값은 A가 1건, B가 {times}건이다. "
        "한 회차의 기대 검거 건수 가운데 A에서 나오는 비율(적중률)을 구하라.",
        expected.loc["A", "검거 비중"],
        f"순찰은 A가 {100 - to_b}일, B가 {to_b}일 받는다. B가 더 위험한데도 검거의 절반 이상이 "
        "A에서 나온다.",
        f"{100 - to_b} ÷ ({100 - to_b} + {to_b} × {times})",
    )


def other_allocation(rng: Random) -> Numeric:
    days = [rng.choice([400, 600, 800]), rng.choice([50, 100, 200])]
    arrests = [days[0] * rng.randint(6, 12) // 10, days[1] * rng.randint(13, 25) // 10]
    to_a = rng.choice([30, 40, 60, 70])
    log = feedback.Log(np.zeros(2), np.array([[days]]), np.array([[arrests]]))
    return Numeric(
        f"구역 A에서는 {days[0]}일 순찰해 {arrests[0]}건을, B에서는 {days[1]}일 순찰해 "
        f"{arrests[1]}건을 검거했다. 각 구역의 검거 건수는 순찰 일수에 비례한다. 다음 회차에 A를 "
        f"{to_a}일, B를 {100 - to_a}일 순찰할 때의 전체 검거 건수를 추정하라.",
        log.summary()["순찰당 검거"] @ [to_a, 100 - to_a],
        "구역마다 순찰당 검거에 새 순찰 일수를 곱해 더한다.",
        f"{arrests[0]} ÷ {days[0]} × {to_a} + {arrests[1]} ÷ {days[1]} × {100 - to_a}",
        digits=0,
    )


QUESTIONS = [
    Choice(
        "범죄율이 같은 두 구역에서, 매번 같은 양의 순찰을 기록이 더 많은 구역에 모두 보낸다. "
        "검거는 순찰한 곳에서만 나온다. 두 구역의 기록 건수 차이는 평균적으로 어떻게 변하는가?",
        "회차마다 같은 양만큼 커진다.",
        "한 회차의 순찰이 일정하므로 더해지는 기록의 기댓값도 일정하다.",
        {
            "회차마다 같은 배율로 커진다.": "기록이 많아져도 순찰의 총량은 늘지 않는다.",
            "회차가 지날수록 점점 줄어든다.": "순찰하지 않는 구역의 범죄는 기록되지 않는다.",
            "처음의 차이가 그대로 유지된다.": "새 기록은 모두 한 구역에만 쌓인다.",
        },
    ),
    Choice(
        "두 구역 가운데 더 위험하다고 예측한 A에만 순찰을 보냈더니 검거가 모두 A에서 나왔다. "
        "순찰 일수와 검거 건수의 기록만으로 추정할 수 있는 것은?",
        "A를 하루 순찰할 때의 검거 건수",
        "순찰한 구역의 순찰당 검거만 구할 수 있다. 그래서 예측이 옳았는지는 알 수 없다.",
        {
            "전체 범죄 가운데 A에서 일어난 비중": "검거가 A에 몰린 것은 A만 순찰했기 때문이다.",
            "B를 하루 순찰할 때의 검거 건수": "순찰이 0일이면 순찰당 검거는 정의되지 않는다.",
            "순찰을 반씩 나눌 때의 전체 검거 건수": "B의 순찰당 검거를 알아야 구할 수 있다.",
        },
    ),
    Choice(
        "순찰의 대부분은 누적 검거 건수 1위인 A에, 일부는 탐색을 위해 B에 보냈더니 B의 순찰당 "
        "검거가 A의 두 배였다. 범죄 한 건이 검거될 확률은 어디서나 순찰 일수에 똑같이 비례한다. "
        "배분이 실제 범죄의 비중을 따라가게 하는 방법은?",
        "순찰당 검거에 비례해 나눈다.",
        "건수 대신 비율을 읽고, 몰아주지 않아야 한다.",
        {
            "지금의 규칙으로 탐색을 계속한다.": "탐색은 추정을 고칠 뿐, 규칙은 여전히 건수를 본다.",
            "누적 검거 건수에 비례해 나눈다.": (
                "건수에는 과거의 순찰량이 섞여 있어 차이를 부풀린다."
            ),
            "순찰당 검거 1위에게 모두 준다.": "한 구역만 순찰하게 되어 범죄의 비중과 어긋난다.",
        },
    ),
    record_share,
    hit_rate,
    other_allocation,
]
