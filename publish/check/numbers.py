"""Decimals and percentages as a page writes, prints or declares them."""

import re
from dataclasses import dataclass
from decimal import Decimal

NUMBER = re.compile(
    r"""(?<![\dA-Za-z_.])
    (?P<minus>(?<![\w)}%])[-−])?  # a sign; a subtraction has a term before it or a space after
    (?P<digits>(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|(?<![\w)])\.\d+)(?:e[-+]?\d+)?)
    (?P<percent>[ ]?(?:\\?%|퍼센트))?""",
    re.VERBOSE,
)
# Addresses, versions (GPT-3.5), names of targets, formats and {{quotations #}} are not results.
NOT_PROSE = re.compile(
    r"https?://\S+|\]\([^)]*\)|\{(?:cite|numref|eq|ref|glue|prf|download)[\w:]*\}`[^`]*`"
    r"|파이썬 3\.\d+|\b[A-Z]{2,}-\d+\.\d+|^\(.*\)=$|\{\{[^{}]*#[^{}]*\}\}",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Number:
    text: str
    value: Decimal

    @property
    def identity(self) -> tuple[Decimal, bool]:
        """0.2 is 0.20 but not 20%: a short list should excuse little."""
        return self.value, not self.text[-1].isdigit()

    @property
    def bare(self) -> str:
        """As a declaration spells it."""
        return re.sub(r" ?(\\?%|퍼센트)", "%", self.text)

    def rounds_from(self, printed: "Number") -> bool:
        """Whether `printed`, rounded to this number's digits, can give it."""
        half_step = Decimal(5).scaleb(int(self.value.as_tuple().exponent) - 1)
        return abs(self.value - printed.value) <= half_step


def numbers_in(text: str) -> list[Number]:
    """The decimals and percentages in `text`. Whole numbers are left out."""
    found = []
    for match in NUMBER.finditer(NOT_PROSE.sub(" ", text)):
        value = Decimal(match["digits"].replace(",", "")).scaleb(-2 if match["percent"] else 0)
        if match["percent"] or "." in match["digits"]:
            found.append(Number(match[0], -value if match["minus"] else value))
    return found


def declared_in(text: str) -> list[Number]:
    """The numbers of a list such as `0.10×3 5%`, each as often as it says."""
    entries = re.findall(r"([^\s×*]+)(?:[×*](\d+))?", text)
    return [number for entry, times in entries for number in numbers_in(entry) * int(times or 1)]
