"""Every decimal and percentage in the text must be printed in its section, given or cited."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from publish import BuildError
from publish.book import settings
from publish.book.execute import Result
from publish.book.source import Source
from publish.check import recorded
from publish.check.numbers import Number, declared_in, numbers_in
from publish.check.recorded import Record

DECLARATION = re.compile(r"(given|cited \S+):(.*)")
MAX_Z = 4


@dataclass
class Scope:
    """A section, or an exercise with its solution."""

    body_line: int
    written: list[tuple[int, Number]] = field(default_factory=list)
    printed: list[Number] = field(default_factory=list)
    declared: list[tuple[int, Number]] = field(default_factory=list)

    def unprinted(self) -> list[tuple[int, Number]]:
        return [(line, n) for line, n in self.written if not any(map(n.rounds_from, self.printed))]

    def unsourced(self) -> list[tuple[int, Number]]:
        """Each use of a number that is written more often than it is declared."""
        declared = Counter(number.identity for _, number in self.declared)
        excess = Counter(number.identity for _, number in self.unprinted()) - declared
        return [(line, number) for line, number in self.unprinted() if number.identity in excess]


def check(pages: list[Source], only: list[Source] | None = None) -> int:
    """Against the recorded outputs. Return how many numbers were checked, or raise.

    `only` are checked in place of the book's pages, if given.
    """
    faults: list[str] = []
    checked, bibliography = 0, settings.load(pages).bibliography
    for source in pages if only is None else only:
        records = recorded.read(source)
        found = scopes(source, records)
        faults += [fault for scope in found for fault in _unsourced(source, scope)]
        faults += [fault for scope in found for fault in _unused(source, scope)]
        faults += [*_unknown_keys(source, bibliography), *_far_apart(source, records)]
        checked += sum(len(scope.written) for scope in found)
    if faults:
        raise BuildError("\n".join(dict.fromkeys(faults)))
    return checked


def refuse_contradictions(sources: list[Source], results: dict[str, Result]) -> None:
    """Against the fresh outputs. A page with nothing recorded is still being written."""
    faults: list[str] = []
    for source in filter(recorded.exists, sources):
        records, earlier = recorded.fresh(source, results[source.name]), recorded.read(source)
        once_printed = [number for record in earlier for number in _printed(record)]
        gone = set(once_printed) - {number for record in records for number in _printed(record)}
        for scope in scopes(source, records):
            # Where nothing is or was printed, a number lacks a source but contradicts nothing.
            if scope.printed or any(
                n.rounds_from(old) for _, n in scope.unsourced() for old in gone
            ):
                faults += _unsourced(source, scope)
        faults += _far_apart(source, records)
    if faults:
        advice = "Mend the text or the cell; `make html` still previews the page."
        raise BuildError("\n".join([*dict.fromkeys(faults), advice]))


def scopes(source: Source, records: list[Record]) -> list[Scope]:
    found, of_exercise = [Scope(0)], {}
    outputs = iter(records)
    for piece in source.outline.pieces:
        if piece.kind in ("heading", "exercise"):
            found.append(Scope(piece.body_line))
            of_exercise[piece.exercise] = found[-1]
        scope = of_exercise.get(piece.solves, found[-1]) if piece.solves else found[-1]
        if piece.kind == "cell":
            scope.printed += _printed(next(outputs, Record("", [])))
        elif piece.kind == "comment":
            if declaration := DECLARATION.fullmatch(piece.text):
                scope.declared += [(piece.line, number) for number in declared_in(declaration[2])]
        elif piece.kind not in ("starter", "paste"):
            for line, text in enumerate(piece.text.split("\n"), piece.line):
                scope.written += [(line, number) for number in numbers_in(text)]
    for scope in found:
        for listed in from_front_matter(source, scope).values():
            scope.declared += [(scope.body_line, number) for number in listed]
    return found


def from_front_matter(source: Source, scope: Scope) -> dict[str, list[Number]]:
    """Format 1 declared numbers for a whole page. These are this scope's, by declaration."""
    listed = source.notebook.metadata.get("numbers") or {}
    lists = {f"cited {key}": values for key, values in listed.get("cited", {}).items()}
    lists["given"] = listed.get("given", "")
    homes = {n.identity: name for name, values in lists.items() for n in numbers_in(str(values))}
    found = defaultdict(list)
    for _, number in scope.unprinted():
        if number.identity in homes:
            found[homes[number.identity]].append(number)
    return found


def _printed(record: Record) -> list[Number]:
    """A figure's hundreds of values would vouch for anything, so they do not count."""
    return [n for kind, text in record.texts if kind != "drawn" for n in numbers_in(text)]


def _unsourced(source: Source, scope: Scope) -> Iterator[str]:
    printed = " ".join(dict.fromkeys(number.text for number in scope.printed)) or "nothing"
    for line, number in scope.unsourced():
        uses = sum(other.identity == number.identity for _, other in scope.unprinted())
        declared = sum(other.identity == number.identity for _, other in scope.declared)
        entry = number.bare + (f"×{uses}" if uses > 1 else "")
        fault = f"is written {uses} times but declared {declared}" if declared else "is not printed"
        yield (
            f"{source.place(line)}: {number.text} {fault}\n"
            f"    printed in this section: {printed}\n"
            f"    if it is no result, declare it in this section with: % given: {entry}"
        )


def _unused(source: Source, scope: Scope) -> Iterator[str]:
    written = Counter(number.identity for _, number in scope.written)
    spare = Counter(number.identity for _, number in scope.declared) - written
    for line, number in scope.declared:
        if number.identity in spare:
            yield (
                f"{source.place(line)}: {number.text} is declared more often than this section "
                f"writes it ({written[number.identity]})"
            )


def _unknown_keys(source: Source, bibliography: str) -> Iterator[str]:
    for piece in source.outline.pieces:
        cited = re.match(r"cited (\S+):", piece.text) if piece.kind == "comment" else None
        if cited and not re.search(rf"\{{\s*{re.escape(cited[1])}\s*,", bibliography):
            yield f"{source.place(piece.line)}: {cited[1]} is not in the bibliography"


def _far_apart(source: Source, records: list[Record]) -> Iterator[str]:
    """A theory left at old parameters would go on vouching for sentences that are now false."""
    for line, record in zip(source.cell_lines, records, strict=False):
        for header, *rows in (text.split("\n") for _, text in record.texts):
            for row in rows if header.endswith(" | z") else []:
                if any(abs(z.value) > MAX_Z for z in numbers_in(row.rpartition("|")[2])):
                    yield f"{source.place(line)}: simulation and theory disagree: {row}"
