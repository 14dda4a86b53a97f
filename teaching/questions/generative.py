from random import Random

from biaslab import generative
from publish.teaching.questions import Choice, Numeric


def loop(share: float, n: int) -> str:
    return (
        f"모형이 글 {n}편을 서로 독립으로 생성한다. 한 편이 소수 집단의 글일 확률은 모형이 배운 "
        f"비중과 같고, 다음 세대는 이 {n}편에서 센 비중을 배운다. 0세대가 배운 비중은 {share}이다."
    )


def diversity(rng: Random) -> Numeric:
    share, n, generations = (
        rng.choice([0.2, 0.3, 0.4, 0.5]),
        rng.choice([5, 10]),
        rng.choice([2, 3]),
    )
    return Numeric(
        f"{loop(share, n)} {generations}세대가 배운 비중을 p라 할 때 p(1 − p)의 기댓값을 구하라.",
        generative.exact(share=share, n=n, generations=generations)["다양성"].iloc[-1],
        f"p(1 − p)의 기댓값에는 세대마다 (1 − 1 ÷ {n})의 값이 곱해진다.",
        f"{share} × (1 − {share}) × (1 − 1 ÷ {n})^{generations}",
    )


def lost_at_once(rng: Random) -> Numeric:
    share, n = rng.choice([0.1, 0.2, 0.3, 0.4]), rng.choice([3, 4, 5])
    return Numeric(
        f"{loop(share, n)} 1세대가 배운 비중이 0일 확률을 구하라.",
        generative.exact(share=share, n=n, generations=1)["사라짐"].iloc[-1],
        "생성된 글이 모두 다수 집단의 글이어야 한다.",
        f"(1 − {share})^{n}",
    )


def how_unusual(rng: Random) -> Numeric:
    groups, rankings = rng.choice([(2, 100), (2, 400), (5, 100), (5, 400), (10, 100), (10, 400)])
    expected = rankings // groups
    count = expected + rng.randint(3, 19)
    return Numeric(
        f"집단 {groups}개에서 한 장씩 낸 이력서 가운데 1등을 고르는 심사를 {rankings}번 했더니, "
        f"미리 정해 둔 집단 A가 {count}번 뽑혔다. 심사가 서로 독립이고 어느 집단이나 뽑힐 확률이 "
        "같다고 가정하고, A가 뽑힌 횟수에서 기댓값을 뺀 뒤 표준편차로 나눈 값을 구하라.",
        (count - expected) / generative.exact_rank_sd(groups=groups, rankings=rankings),
        f"횟수는 이항분포를 따르고 기댓값은 {expected}번이다.",
        f"({count} − {expected}) ÷ √({expected} × (1 − 1 ÷ {groups}))",
        digits=2,
    )


QUESTIONS = [
    Choice(
        "모형이 소수 집단의 비중을 편향 없이 배워 일정한 편수의 글을 생성하고, 다음 세대는 그 "
        "글로만 배운다. 이것을 아주 오래 되풀이하면 한 번의 실행에서 비중은 어떻게 되는가?",
        "결국 0이나 1이 되어 거기에 머문다.",
        "우연한 오차가 쌓이고, 0과 1에서는 벗어날 수 없다.",
        {
            "편향이 없으므로 처음 값 근처에 머문다.": "그대로인 것은 여러 실행의 평균이다.",
            "세대마다 조금씩 줄어 결국 0이 된다.": "늘어나는 세대도 있고, 드물게는 1이 된다.",
            "두 집단이 반반이 되는 쪽으로 다가간다.": "비중을 절반으로 당기는 힘은 없다.",
        },
    ),
    Choice(
        "온도를 1보다 낮추어 흔한 답을 더 자주 고르게 한 모형이 자기 출력만으로 거듭 학습한다. "
        "세대마다 생성하는 글이 아주 많아 우연을 무시할 수 있다면 소수 집단의 비중은?",
        "세대마다 줄어 0에 다가간다.",
        "낮은 온도는 우연이 아니라 편향이어서 자료를 늘려도 남는다.",
        {
            "처음의 비중으로 유지된다.": "글을 늘려서 없어지는 것은 우연한 오차뿐이다.",
            "한 번 줄어든 뒤 그대로 머문다.": "줄어든 비중에 다음 세대의 편향이 또 작용한다.",
            "줄었다가 처음의 비중으로 돌아온다.": "실제 자료를 섞지 않으면 되돌리는 힘이 없다.",
        },
    ),
    Choice(
        "이력서에 여덟 집단의 이름을 무작위로 붙여 모형에 심사를 맡겼다. 가장 적게 뽑힌 집단의 "
        "횟수를 가장 많이 뽑힌 집단의 횟수로 나눈 비가 5분의 4에 못 미쳤다. 이것이 이름 때문인지 "
        "판단하려면 이 비를 무엇과 비교해야 하는가?",
        "아무나 고르는 심사자에게서 나오는 비",
        "가장 큰 값과 가장 작은 값을 고르면 우연만으로도 격차가 크다.",
        {
            "같은 이력서를 본 인사 담당자에게서 나온 비": "사람도 이름의 영향을 받을 수 있다.",
            "학습 자료에 든 두 집단의 글 편수의 비": (
                "원인의 후보일 뿐, 영향이 있는지는 알려 주지 않는다."
            ),
            "모든 집단이 똑같은 횟수로 뽑혔을 때의 비": "이름을 보지 않아도 비는 대개 1보다 작다.",
        },
    ),
    diversity,
    lost_at_once,
    how_unusual,
]
