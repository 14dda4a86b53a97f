"""The terms and references that a page cites, for when it travels alone."""

from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from publish import markup


class Backmatter:
    def __init__(self, parts: Path) -> None:
        self.terms = markup.read_part(parts, "glossary", solutions=False).find_all("dt")
        references = markup.read_part(parts, "references", solutions=False)
        self.citations = references.find_all("div", class_="citation")

    def cited_by(self, body: BeautifulSoup) -> dict[str, Tag]:
        """A section for each of the two pages that `body` links into, by that page's name."""
        links = {link.get("href") for link in body.find_all("a")}
        terms = markup.parse("<section><h2>용어</h2><dl></dl></section>")
        for term in self.terms:
            if f"glossary.html#{term['id']}" in links:
                terms.dl.extend([copy(term), copy(term.find_next_sibling("dd"))])
        references = markup.parse("<section><h2>참고문헌</h2></section>")
        for citation in self.citations:
            if f"references.html#{citation['id']}" in links:
                references.section.append(copy(citation))
        sections = {"glossary": terms, "references": references}
        return {name: soup for name, soup in sections.items() if soup.find("p")}
