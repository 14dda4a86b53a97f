"""Every decimal and percentage in the text must be printed nearby, given or cited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from publish import ROOT, BuildError, recorded
from publish.pages import Page

NUMBER = re.compile(
    r"""(?<![\dA-Za-z_.])
    (?P<minus>(?<![\w)}%])[-−])?  # a sign; a subtraction has a term before it or a space after
    (?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?)
    (?P<percent>[ ]?(?:\\?%|퍼센트))?""",
    re.VERBOSE,
)
# Addresses, Python versions and names of targets are not results. Inline code is read.
NOT_PROSE = re.compile(r"https?://\S+|\]\([^)]*\)|\{(?:cite|numref)\}`[^`]*`|파이썬 3\.\d+")
MAX_Z = 4
NEW_SCOPE = re.compile(r"#{1,6} |[:`]{3,}\{exercise\}")


@dataclass(frozen=True)
class Number:
    text: str
    value: Decimal

    def rounds_from(self, printed: "Number") -> bool:
        """Whether `printed`, rounded to this number's digits, can give it."""
        half_step = Decimal(5).scaleb(int(self.value.as_tuple().exponent) - 1)
        return abs(self.value - printed.value) <= half_step


@dataclass
class Scope:
    """A section or an exercise with its solution."""

    written: list[tuple[int, Number]] = field(default_factory=list)
    printed: list[Number] = field(default_factory=list)


def numbers_in(text: str) -> list[Number]:
    """The decimals and percentages in `text`. Whole numbers are left out."""
    found = []
    for match in NUMBER.finditer(text):
        value = Decimal(match["digits"].replace(",", "")).scaleb(-2 if match["percent"] else 0)
        if match["percent"] or "." in match["digits"]:
            found.append(Number(match[0], -value if match["minus"] else value))
    return found


def check(pages: list[Page]) -> int:
    """Return how many numbers were checked, or raise with each one that has no source."""
    found, checked = [], 0
    for page in pages:
        outputs = dict(zip(page.cell_lines, recorded.read(page), strict=True))
        scopes = _scopes(page, outputs)
        found += [*_faults(page, scopes), *_far_apart(page, outputs)]
        checked += sum(len(scope.written) for scope in scopes)
    if found:
        raise BuildError("\n".join(found))
    return checked


def _faults(page: Page, scopes: list[Scope]) -> Iterator[str]:
    declared = page.notebook.metadata.get("numbers", {})
    cited = declared.get("cited", {})
    bibliography = (ROOT / "chapters" / "references.bib").read_text(encoding="utf-8")
    for key in cited:
        if f"{{{key}," not in bibliography:
            yield f"{page.path}: numbers are cited from {key}, which is not in references.bib"
    listed = numbers_in(", ".join(map(str, [declared.get("given", ""), *cited.values()])))
    used = set()
    for scope in scopes:
        for line, number in scope.written:
            # A given 0.2 excuses 0.20 but not 20%: a short list should excuse little.
            same = {
                n
                for n in listed
                if n.value == number.value and ("%" in n.text) == ("%" in number.text)
            }
            used |= same
            if not same and not any(map(number.rounds_from, scope.printed)):
                printed = " ".join(dict.fromkeys(n.text for n in scope.printed)) or "nothing"
                yield (
                    f"{page.path}:{line}: {number.text} is not printed, given or cited\n"
                    f"    printed in this section: {printed}\n"
                    f"    given or cited: {' '.join(n.text for n in listed) or 'nothing'}"
                )
    for number in listed:
        if number not in used:
            yield f"{page.path}: {number.text} is listed under `numbers` but not in the text"


def _far_apart(page: Page, outputs: dict[int, recorded.Record]) -> Iterator[str]:
    """A theory left at old parameters would go on vouching for sentences that are now false."""
    for line, record in outputs.items():
        for header, *rows in (text.split("\n") for _, text in record):
            for row in rows if header.endswith(" | z") else []:
                if any(abs(z.value) > MAX_Z for z in numbers_in(row.rpartition("|")[2])):
                    yield f"{page.path}:{line}: simulation and theory disagree: {row}"


def _scopes(page: Page, outputs: dict[int, recorded.Record]) -> list[Scope]:
    scopes = [Scope()]
    for line, text in _prose_lines(page):
        if NEW_SCOPE.match(text):
            scopes.append(Scope())
        scopes[-1].written += [(line, n) for n in numbers_in(NOT_PROSE.sub(" ", text))]
        scopes[-1].printed += [n for _, shown in outputs.get(line, []) for n in numbers_in(shown)]
    return scopes


def _prose_lines(page: Page) -> Iterator[tuple[int, str]]:
    """Numbered lines, with front matter and code blanked. A cell's `mystnb` options are prose."""
    closer, in_options = None, False
    for line, text in enumerate(page.text.split("\n"), start=1):
        code = re.match(r"(`{3,})(\w|\{code|\{literalinclude)", text)
        if closer:
            in_options = text.startswith("mystnb:") or (in_options and text.startswith(" "))
            closer = None if text.strip() == closer else closer
            yield line, text if in_options else ""
        elif code or (line, text) == (1, "---"):
            closer = code[1] if code else "---"
            yield line, ""
        else:
            yield line, text
