"""A deck as one HTML file that holds reveal.js, its fonts and its interactive figure."""

import base64
import mimetypes
import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Template

from publish import ROOT
from publish.book import model
from publish.book.model import Node, Words
from publish.outputs import webfonts
from publish.outputs.slides import layout
from publish.outputs.slides.art import Art, cannot_show
from publish.outputs.typeset import formula_of

REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
THEME, HERE = ROOT / "publish" / "theme" / "static", Path(__file__).parent


def write(
    decks: list[model.Deck],
    plans: list[list[layout.Plan]],
    art: Art,
    book: model.Book,
    folder: Path,
) -> None:
    def text(*paths: Path) -> str:
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    bodies = [Html(art).slides(deck, own, book) for deck, own in zip(decks, plans, strict=True)]
    figures = [[f'showExplorer("{n}", {data});' for n, data in d.explorers.items()] for d in decks]
    explorer = text(THEME / "explorer.js")
    shown = "".join([*bodies, *map("".join, figures), explorer, book.byline])
    fonts = {n: base64.b64encode(f).decode() for n, f in webfonts.cut(shown, "slides").items()}
    library = text(REVEAL / "dist" / "reveal.js", REVEAL / "plugin" / "notes" / "notes.js")
    styles = text(REVEAL / "dist" / "reveal.css", THEME / "explorer.css", HERE / "deck.css")
    template = Template(text(HERE / "deck.html"))
    for deck, body, calls in zip(decks, bodies, figures, strict=True):
        script = re.sub(r"//# sourceMappingURL=.*", "", "\n".join([library, explorer, *calls]))
        page = template.render(
            title=deck.title,
            byline=book.byline,
            fonts=fonts,
            styles=styles,
            slides=body,
            script=re.sub(r"(?i)<(/script|!--)", r"\\x3c\1", script),
            licence=text(REVEAL / "LICENSE"),
        )
        (folder / f"{deck.name}.html").write_text(page, encoding="utf-8")


class Html:
    def __init__(self, art: Art) -> None:
        self.art = art

    def slides(self, deck: model.Deck, plans: list[layout.Plan], book: model.Book) -> str:
        sections = []
        for number, (slide, plan) in enumerate(zip(deck.slides, plans, strict=True), 1):
            tag, footer = ("h1", "") if number == 1 else ("h2", f"<span>{number}</span>")
            style = "" if number == 1 else f' style="font-size:{plan.title_size}px"'
            text = "".join(self._step(each, self.block(each.block)) for each in plan.blocks)
            sections.append(
                f'<section data-timing="{60 * slide.minutes}" style="font-size:{plan.size}px">'
                f"<{tag}{style}>{self.words(slide.title)}</{tag}>{self._picture(plan)}"
                f'<div class="text" {_at(plan.text)}>{text}</div>'
                f"<footer>{escape(book.byline)}{footer}</footer>"
                f'<aside class="notes"><p><b>{slide.minutes}분</b></p>{self.blocks(slide.notes)}'
                "</aside></section>"
            )
        return "\n".join(sections)

    def blocks(self, blocks: list[Node]) -> str:
        return "".join(map(self.block, blocks))

    def block(self, block: Node) -> str:
        match block:
            case layout.Caption(content):
                return f'<p class="small">{self.words(content)}</p>'
            case model.Citation(_, label, content):
                return f'<p class="small">{self.words([label, " ", *content])}</p>'
            case model.Paragraph(content):
                return f"<p>{self.words(content)}</p>"
            case model.Equation():
                return self.art.mathml[formula_of(block)]
            case model.Listing(code) | model.Printed(code):
                return f"<pre>{escape(code)}</pre>"
            case model.Items(items, start):
                listed = "".join(f"<li>{self.blocks(item)}</li>" for item in items)
                return f"<ul>{listed}</ul>" if start is None else f"<ol {start=}>{listed}</ol>"
            case model.Box(title, body):
                return f'<div class="box"><h3>{self.words(title)}</h3>{self.blocks(body)}</div>'
            case model.Quotation(body):
                return f"<blockquote>{self.blocks(body)}</blockquote>"
            case model.Table(head, body):
                return f"<table>{self._rows(head, 'th')}{self._rows(body, 'td')}</table>"
            case model.Anchor():
                return ""
        raise cannot_show(block)

    def words(self, content: Words) -> str:
        html = "".join(map(self._word, content))
        # A line must not break between a formula and its particle.
        return re.sub(
            r"<math(?:(?!</math>).)*</math>[가-힣,.]+", r"<span class=word>\g<0></span>", html
        )

    def _word(self, word: Node | str) -> str:
        match word:
            case model.Math():
                return self.art.mathml[formula_of(word)]
            case model.Code(text):
                return f"<code>{escape(text)}</code>"
            case model.Styled(tag, content):
                return f"<{tag}>{self.words(content)}</{tag}>"
            case model.Link(content, url) if url.startswith(("https://", "http://")):
                return f'<a href="{escape(url)}" target="_blank">{self.words(content)}</a>'
            case model.Link(content):
                return self.words(content)
        return escape("".join(run.text for run in self.art.runs([word]))).replace("\n", "<br>")

    def _rows(self, rows: list[list[model.Entry]], tag: str) -> str:
        def entry(each: model.Entry) -> str:
            return f'<{tag} style="text-align:{each.align}">{self.blocks(each.body)}</{tag}>'

        return "".join(f"<tr>{''.join(map(entry, row))}</tr>" for row in rows)

    def _picture(self, plan: layout.Plan) -> str:
        if not plan.picture:
            return ""
        _, figure, area = plan.picture
        picture, name = next(model.find(figure, model.Picture)), getattr(figure, "name", "")
        if layout.is_live(figure):
            area = area._replace(x=layout.BODY.x, width=layout.BODY.width)
        kind = mimetypes.types_map.get(picture.suffix, "image/webp")
        address = f"data:{kind};base64,{base64.b64encode(picture.data).decode()}"
        image = f'<img src="{address}" alt="{escape(picture.alt)}">'
        return self._step(plan.picture, f'<figure id="{name}" {_at(area)}>{image}</figure>')

    def _step(self, placed: layout.Placed, html: str) -> str:
        fragment = f' class="fragment" data-fragment-index="{placed.step}"' * bool(placed.step)
        return f"<div{fragment}>{html}</div>"


def _at(area: layout.Area) -> str:
    return 'style="left:{:.0f}px;top:{:.0f}px;width:{:.0f}px;height:{:.0f}px"'.format(*area)
