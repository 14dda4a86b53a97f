"""What a file in teaching/questions/ is written with. All text is plain text."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from random import Random


@dataclass(frozen=True)
class Choice:
    text: str
    right: str
    why: str
    wrong: dict[str, str]  # each misconception, and what is wrong with it


@dataclass(frozen=True)
class Numeric:
    text: str
    answer: float  # from biaslab
    why: str
    working: str  # the same answer by hand, with + − × ÷ ^ √ and brackets
    digits: int = 3  # decimal places to ask for

    @property
    def prompt(self) -> str:
        places = ["첫째", "둘째", "셋째", "넷째"]
        form = f"반올림해 소수 {places[self.digits - 1]} 자리까지" if self.digits else "정수로"
        return f"{self.text} ({form} 적어라.)"

    @property
    def written(self) -> str:
        """Rounded as at school, where a half goes up."""
        exact = Decimal(f"{self.answer:.10f}")
        return f"{exact.quantize(Decimal(10) ** -self.digits, ROUND_HALF_UP):zf}"

    @property
    def tolerance(self) -> float:
        """One in the last place allows for rounding along the way."""
        return 10**-self.digits if self.digits else 0.5

    @property
    def solution(self) -> str:
        sign = "=" if abs(float(self.written) - self.answer) < 1e-9 else "≈"
        return f"{self.why} {self.working} {sign} {self.written.replace('-', '−')}"


Question = Choice | Numeric
Drawn = Callable[[Random], Numeric]
