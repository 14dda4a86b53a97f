from random import Random

from biaslab import credit
from publish.teaching.questions import Choice, Numeric

BANK = (
    "은행은 한 집단의 기록에서 상환 건수가 부도 건수보다 많은 동안만 그 집단에 한 명씩 대출한다. "
    "빌린 사람은 서로 독립으로 갚는다."
)


def shut_out(rng: Random) -> Numeric:
    repay, lead = rng.choice([0.55, 0.65, 0.75, 0.8]), rng.choice([2, 3])
    return Numeric(
        f"{BANK} 갚을 확률은 {repay}이고 지금은 상환이 {lead}건 더 많다. 대출이 언젠가 끊길 "
        "확률을 구하라.",
        credit.exact_shut_out(repay, lead),
        "상환과 부도의 건수 차이가 언젠가 1 줄어들 확률은 부도 확률을 상환 확률로 나눈 값이고, "
        f"그런 일이 {lead}번 일어나야 한다.",
        f"((1 − {repay}) ÷ {repay})^{lead}",
    )


def shut_out_early(rng: Random) -> Numeric:
    repay = rng.choice([0.55, 0.6, 0.65, 0.75, 0.8, 0.9])
    return Numeric(
        f"{BANK} 갚을 확률은 {repay}이고 지금은 상환이 1건 더 많다. 앞으로 세 명의 심사가 끝났을 "
        "때 대출이 끊겨 있을 확률을 구하라.",
        credit.exact(repay=repay, lead=1, applicants=3)["끊김"],
        "첫 사람이 부도를 내거나, 첫 사람이 갚고 다음 두 사람이 부도를 내는 경우다.",
        f"(1 − {repay}) + {repay} × (1 − {repay})^2",
    )


def group_change(rng: Random) -> Numeric:
    safe, risky = rng.choice([0.8, 0.9]), rng.choice([0.3, 0.4, 0.5])
    many, more = rng.choice([10, 20, 30]), rng.choice([20, 30, 40])
    gain, drop = credit.GAIN, credit.DROP
    each = [f"({gain} × {p} − {drop} × (1 − {p}))" for p in (safe, risky)]
    return Numeric(
        f"대출을 갚으면 신용 점수가 {gain}점 오르고, 못 갚으면 {drop}점 내리며, 빌리지 않으면 "
        f"그대로다. 100명인 집단에서 갚을 확률이 {safe}인 {many}명과 {risky}인 {more}명에게만 "
        "대출한다. 100명 전체의 평균 점수 변화의 기댓값을 구하라. 내리면 음수로 적는다.",
        credit.score_change([safe, risky]) @ [many, more] / 100,
        "빌린 사람들의 기대 변화를 모두 더해 전체 인원으로 나눈다.",
        f"({many} × {each[0]} + {more} × {each[1]}) ÷ 100",
        digits=2,
    )


QUESTIONS = [
    Choice(
        "은행에는 모든 신청자의 승인 여부와, 승인한 사람의 상환 여부만 있다. 상환을 양성, 승인을 "
        "양성 판정이라 할 때 이 자료로 구할 수 있는 것은?",
        "양성예측도(PPV)",
        "분모가 승인된 사람이어서 결과를 모두 안다.",
        {
            "거짓음성률(FNR)": "거절된 사람 가운데 누가 갚았을지 알아야 한다.",
            "거짓양성률(FPR)": "분모에 거절된 사람 가운데 못 갚았을 사람이 들어간다.",
            "신청자 전체의 기저율": "승인된 사람의 상환율은 전체의 상환율과 다를 수 있다.",
        },
    ),
    Choice(
        f"{BANK} 갚을 확률이 절반을 넘는 집단의 대출이 초반의 불운으로 끊겼다. 은행이 방침을 "
        "바꾸지 않으면 어떻게 되는가?",
        "새 기록이 생기지 않아 계속 거절된다.",
        "거절은 기록을 남기지 않으므로 판단을 고칠 자료가 없다.",
        {
            "큰 수의 법칙에 따라 결국 다시 승인된다.": (
                "시행이 멈추었으므로 큰 수의 법칙이 적용되지 않는다."
            ),
            "은행이 자기 기록에서 잘못을 발견한다.": "그 기록에는 부도가 상환만큼 많다.",
            "그 집단의 부도 기록이 점점 더 쌓인다.": "대출이 없으면 부도도 기록되지 않는다.",
        },
    ),
    Choice(
        "신용 점수는 대출을 갚으면 오르고 못 갚으면 내리며, 그 폭은 알려져 있다. 두 집단의 "
        "승인율을 같게 했더니 불리한 집단의 승인이 늘었다. 이 조치로 그 집단의 평균 점수가 오를지 "
        "내릴지 판단하려면 무엇을 알아야 하는가?",
        "새로 승인된 사람들의 상환 확률",
        "점수가 달라지는 것은 새로 빌린 사람들뿐이고, 그 방향은 이들이 갚을 확률이 정한다.",
        {
            "새로 승인된 사람들의 수": "인원은 변화의 크기를 정할 뿐 방향을 정하지 않는다.",
            "원래 승인되던 사람들의 상환 확률": "이들은 조치가 없어도 빌렸을 사람이다.",
            "조치 전에 두 집단이 보인 승인율의 차이": "격차가 컸다고 새 대출이 이로운 것은 아니다.",
        },
    ),
    shut_out,
    shut_out_early,
    group_change,
]
