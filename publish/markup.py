"""Tidy Sphinx's HTML into the one form that the site, handouts and notebooks all start from."""

import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString, Tag

from publish import BuildError

CODE = {"pre", "code", "math"}
NO_TERM_LINKS = CODE | {"a", "h1", "h2", "h3", "h4", "th", "figcaption", "details"}
SHORT_FORMULA = 30  # characters of TeX that, with a particle, still fit across a phone
ANSWER_FORM = re.compile(r"(\w+ = \.\.\.( +#.*)?\n)+")


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def read_part(folder: Path, page: str, *, solutions: bool) -> BeautifulSoup:
    """A page's tidied body, as the Sphinx extension stored it."""
    body = parse((folder / f"{page}.html").read_text(encoding="utf-8"))
    return body if solutions else without_solutions(body)


def without_solutions(body: BeautifulSoup) -> BeautifulSoup:
    for solution in body.find_all("details", class_="solution"):
        solution.decompose()
    return body


def text_of(element: Tag) -> str:
    """The words a reader sees, without the TeX that rides along in MathML."""
    pieces = (text for text in element.strings if text.parent.name != "annotation")
    return " ".join("".join(pieces).split())


def term_name(entry: str) -> str:
    """'기저율' from the glossary heading '기저율 (base rate)'."""
    return entry.partition(" (")[0]


def tidy(html: str, page: str, terms: dict[str, str]) -> BeautifulSoup:
    """`terms` maps each glossary term to its link."""
    body = parse(html)
    for wrapper in body.find_all("div", class_="toctree-wrapper"):
        wrapper.decompose()
    for anchor in body.find_all("span", id=True):
        if anchor.parent.name == "section" and not anchor.contents:  # a section's second name
            anchor.parent.find(["h1", "h2", "h3", "h4"]).insert(0, anchor)
    for citation in body.find_all("div", class_="citation"):
        citation["role"] = "listitem"  # docutils gives a role that ARIA has withdrawn
    for block in body.find_all(["p", "li", "dt"]):
        _close_emphasis(body, block, page)
    _exercises(body, page)
    _figures(body, page)
    for table in body.find_all("table"):
        table.wrap(body.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    for code in body.find_all("pre"):
        code["tabindex"] = "0"
    for heading in body.find_all(["h2", "h3"]):
        if re.match(r"[\d. ]*심화:", heading.text):
            heading.parent["class"] = ["advanced"]
    for title in body.find_all("span", class_="std-doc"):
        if text_of(title.find_parent(["p", "li"])) != title.text:  # Print shows no link colour.
            title.string = f"「{title.text}」"
    _keep_particles(body)
    _link_terms(body, terms)
    return body


def _texts(root: Tag, skipped: set[str]) -> Iterator[NavigableString]:
    for child in list(root.children):
        if isinstance(child, NavigableString):
            yield child
        elif child.name not in skipped and "admonition-title" not in child.get("class", []):
            yield from _texts(child, skipped)


def _close_emphasis(body: BeautifulSoup, block: Tag, page: str) -> None:
    """CommonMark leaves `**대리변수(proxy)**라` unparsed, as a particle follows punctuation."""
    if not any(isinstance(child, NavigableString) and "**" in child for child in block.children):
        return
    children, target = [child.extract() for child in list(block.children)], block
    for child in children:
        pieces = re.split(r"(\*\*)", child) if isinstance(child, NavigableString) else [child]
        for piece in pieces:
            if piece != "**":
                target.append(piece)
            elif target is block:
                target = body.new_tag("strong")
                block.append(target)
            else:
                target = block
    if target is not block:
        raise BuildError(f"chapters/{page}.md: unpaired ** in: {text_of(block)[:60]}")


def _exercises(body: BeautifulSoup, page: str) -> None:
    for exercise in body.find_all("div", class_="exercise"):
        title = exercise.find("p", class_="admonition-title")
        number, _, name = text_of(title).partition(" (")
        title.string = f"{number} {name.removesuffix(')')}"
        for starter in exercise.find_all("div", class_="highlight-python"):
            # A bare list of blanks is of use only where it can be filled in and checked.
            starter["class"] = (
                ["starter", "form"]
                if ANSWER_FORM.fullmatch(starter.text.strip() + "\n")
                else ["starter"]
            )
        solution = exercise.find_next_sibling()
        if not solution or "solution" not in solution.get_attribute_list("class"):
            raise BuildError(f"chapters/{page}.md: {number} must be followed by its solution")
        solution.name, solution.attrs = "details", {"class": ["solution"]}
        summary = solution.find("p", class_="admonition-title")
        summary.name, summary.attrs, summary.string = "summary", {}, f"{number} 풀이"
        for box in (exercise, solution):
            for section in box.find_all("section"):
                section.unwrap()
        if solution.find("figcaption"):
            raise BuildError(
                f"chapters/{page}.md: a figure in the solution of {number} has a number"
            )
    for stray in body.find_all("div", class_="solution"):
        raise BuildError(f"chapters/{page}.md: {text_of(stray)[:40]} does not follow its exercise")


def _figures(body: BeautifulSoup, page: str) -> None:
    for image in body.find_all("img"):
        if image.get("alt", "").endswith((".svg", ".png")) or not image.get("alt"):
            raise BuildError(f"chapters/{page}.md: a figure has no alt text")


def _keep_particles(body: BeautifulSoup) -> None:
    """Browsers may break a line after a formula, which would strand its particle."""
    for math in body.find_all("math", display="inline"):
        after = math.next_sibling
        particle = re.match(r"[가-힣]+", after) if isinstance(after, NavigableString) else None
        if particle and len(math.annotation.text) <= SHORT_FORMULA:
            after.replace_with(after[particle.end() :])
            math.wrap(body.new_tag("span", attrs={"class": "word"})).append(particle[0])


def _link_terms(body: BeautifulSoup, terms: dict[str, str]) -> None:
    """Link the first use of each term on the page, since a page may be read alone."""
    if not terms:
        return
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pattern, pending = re.compile(f"(?<![가-힣])({longest_first})"), dict(terms)
    for text in _texts(body, NO_TERM_LINKS):
        pieces = pattern.split(text)
        if pending.keys() & pieces[1::2]:
            text.replace_with(
                *(
                    body.new_tag(
                        "a", attrs={"class": "term", "href": pending.pop(piece)}, string=piece
                    )
                    if i % 2 and piece in pending
                    else piece
                    for i, piece in enumerate(pieces)
                )
            )
