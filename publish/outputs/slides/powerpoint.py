"""A deck as a PowerPoint file. Text, tables and notes can be edited; displayed formulas cannot."""

import re
from io import BytesIO
from itertools import count, groupby
from pathlib import Path
from typing import Any

from jinja2 import Template
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR as COLOUR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from publish.book import model
from publish.outputs.slides import layout
from publish.outputs.slides.art import EQUATION_SIZE, Art, Run
from publish.outputs.slides.layout import Area, Line

FONT = "맑은 고딕"  # Office brings it, on Macs too.
QUIET, PANEL = RGBColor.from_string("535C67"), RGBColor.from_string("F1F4F7")
TITLE_ONLY = 5  # among python-pptx's layouts
COVER_TITLE, COVER_TEXT = Area(40, 130, 880, 130), 280
CLICKS = Template(Path(__file__).with_name("clicks.xml").read_text(encoding="utf-8"))


def write(
    deck: model.Deck, plans: list[layout.Plan], art: Art, book: model.Book, path: Path
) -> None:
    file = _blank()
    file.core_properties.title, file.core_properties.subject = deck.title[:255], book.byline[:255]
    for number, (slide, plan) in enumerate(zip(deck.slides, plans, strict=True), 1):
        page = file.slides.add_slide(file.slide_layouts[TITLE_ONLY])
        title, is_cover = page.shapes.title, number == 1
        words = list(art.runs([model.Styled("strong", slide.title)]))
        _fill(title.text_frame, [Line(words, 44 if is_cover else plan.title_size, heads=True)], 0)
        title.text_frame.paragraphs[0].line_spacing = 1.0
        title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM if is_cover else MSO_ANCHOR.MIDDLE
        _move(title, COVER_TITLE if is_cover else layout.TITLE)
        steps = []
        for step, block, area in [*filter(None, [plan.picture]), *plan.blocks]:
            area = area._replace(y=area.y + (COVER_TEXT - plan.text.y) * is_cover)
            steps.append((step, _add(page.shapes, block, area, plan.size, art).shape_id))
        _add_foot(page.shapes, book.byline, number)
        clicks = [
            [shape for _, shape in own] for i, own in groupby(sorted(steps), lambda s: s[0]) if i
        ]
        if clicks:
            page.element.append(parse_xml(CLICKS.render(clicks=clicks, next_id=count(3).__next__)))
        notes = (line.runs for note in slide.notes for line in layout.lines(note, 12, art))
        said = ["".join(map(_plain, runs)) for runs in notes]
        page.notes_slide.notes_text_frame.text = "\n".join([f"{slide.minutes}분", *said])
    # python-pptx leaves the notes' master unlisted, and Keynote then refuses the file.
    master = file.part.relate_to(file.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listed = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{master}"/>'
    file.element.sldMasterIdLst.addnext(parse_xml(f"{listed}</p:notesMasterIdLst>"))
    file.save(str(path))


def _blank() -> Any:
    """python-pptx's own template, widened, and in our font and colour for slides added later."""
    file: Any = Presentation()
    stretch = Pt(layout.SLIDE.width) / file.slide_width
    file.slide_width = Pt(layout.SLIDE.width)
    file.element.sldSz.attrib.pop("type")
    file.core_properties.author = file.core_properties.last_modified_by = ""
    file.core_properties.comments = ""
    for master in [file.slide_master, *file.slide_layouts]:
        for frame in master.element.xpath(".//p:sp//a:xfrm"):
            frame.x, frame.cx = round(frame.x * stretch), round(frame.cx * stretch)
    theme = file.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    text = re.sub(
        r'<a:(latin|ea) typeface="[^"]*"', rf'<a:\1 typeface="{FONT}"', theme.blob.decode()
    )
    theme.blob = text.replace("4F81BD", "005A9C").encode()
    return file


def _add(shapes: Any, block: model.Node, area: Area, size: int, art: Art) -> Any:
    if isinstance(block, model.Table):
        return _add_table(shapes, block, area, size, art)
    if isinstance(block, model.Equation | model.Figure | model.Picture):
        node: Any = next(model.find(block, (model.Equation, model.Picture)))
        png, width, height = art.raster(node)
        if isinstance(node, model.Equation):
            width, height = (side * size / EQUATION_SIZE for side in (width, height))
            x, y = area.x + (area.width - width) / 2, area.y + (area.height - height) / 2
            area = Area(x, y, width, height)
        shape = shapes.add_picture(BytesIO(png), *map(Pt, area))
        shape.element.nvPicPr.cNvPr.set("descr", getattr(node, "alt", "") or node.tex)
        return shape
    shape = shapes.add_textbox(*map(Pt, area))
    frame = shape.text_frame
    _fill(frame, list(layout.lines(block, size, art)), layout.GAP / 2 * size)
    if isinstance(block, model.Box | model.Listing):
        shape.fill.solid()
        shape.fill.fore_color.rgb = PANEL
        frame.margin_top = frame.margin_bottom = Pt(layout.PADDING * size)
        frame.margin_left = frame.margin_right = Pt(2 * layout.PADDING * size)
    return shape


def _add_table(shapes: Any, table: model.Table, area: Area, size: int, art: Art) -> Any:
    entries, widths, heights = layout.grid(table, size, area.width, art)
    area = area._replace(x=area.x + (area.width - sum(widths)) / 2, width=sum(widths))
    shape, em = shapes.add_table(len(heights), len(widths), *map(Pt, area)), size * layout.TABLE
    shape.table.first_row, shape.table.horz_banding = bool(table.head), False
    for column, width in zip(shape.table.columns, widths, strict=True):
        column.width = Pt(width)
    for r, row in enumerate([*table.head, *table.body]):
        shape.table.rows[r].height = Pt(heights[r])
        for c, entry in enumerate(row):
            cell = shape.table.cell(r, c)
            _fill(cell.text_frame, [Line(entries[r][c], em)], 0)
            cell.text_frame.paragraphs[0].alignment = getattr(PP_ALIGN, entry.align.upper())
            cell.margin_left = cell.margin_right = Pt(layout.PADDING * em)
            cell.margin_top = cell.margin_bottom = 0
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
    return shape


def _add_foot(shapes: Any, byline: str, number: int) -> None:
    x, y, width, height = layout.FOOT
    left = shapes.add_textbox(*map(Pt, (x, y, width - 40, height))).text_frame
    _fill(left, [Line([Run(byline)], 12)], 0)
    right = shapes.add_textbox(*map(Pt, (x + width - 40, y, 40, height))).text_frame
    _fill(right, [Line([Run(str(number))], 12)], 0)
    right.paragraphs[0].alignment = PP_ALIGN.RIGHT
    field = right.paragraphs[0].runs[0].font._element.getparent()
    field.tag = field.tag.removesuffix("r") + "fld"  # so that it follows when slides are moved
    field.attrib.update({"id": "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}", "type": "slidenum"})


def _fill(frame: Any, lines: list[Line], gap: float) -> None:
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for i, line in enumerate(lines):
        paragraph = frame.add_paragraph() if i else frame.paragraphs[0]
        paragraph.alignment, paragraph.line_spacing = PP_ALIGN.LEFT, Pt(layout.LEADING * line.size)
        paragraph.space_before = Pt(gap * bool(i))
        look = paragraph._p.get_or_add_pPr()
        look.attrib.update(
            {"marL": str(Pt(line.depth * layout.INDENT * line.size)), "latinLnBrk": "0"}
        )
        if line.number:
            look.set("indent", str(-Pt(layout.INDENT * line.size)))
            look.append(_bullet(line, lines[:i]))
        for run in line.runs:
            for j, text in enumerate(run.text.split("\n")):
                if j:
                    paragraph.add_line_break()
                _style(paragraph.add_run(), text, run.style, line)


def _bullet(line: Line, earlier: list[Line]) -> Any:
    if line.number < 0:
        return parse_xml(f'<a:buChar char="•" {nsdecls("a")}/>')
    start = line.number - sum(other.number > 0 and other.depth == line.depth for other in earlier)
    return parse_xml(f'<a:buAutoNum type="arabicPeriod" startAt="{max(start, 1)}" {nsdecls("a")}/>')


def _style(run: Any, text: str, style: frozenset[str], line: Line) -> None:
    run.text, font = text, run.font
    font.size, font.bold, font.italic = Pt(line.size), "strong" in style or None, "italic" in style
    font._element.set("lang", "ko-KR")
    if line.heads:
        font.color.theme_color = COLOUR.ACCENT_1
    elif line.size <= layout.SMALL_PRINT:
        font.color.rgb = QUIET
    if style & {"code", "italic"}:
        font.name = "Consolas" if "code" in style else "Times New Roman"
    if style & {"sub", "sup"}:
        font._element.set("baseline", "30000" if "sup" in style else "-25000")


def _plain(run: Run) -> str:
    """Notes are unstyled text, in which an exponent must not pass for a factor."""
    return f"^({run.text})" if "sup" in run.style else run.text


def _move(shape: Any, area: Area) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, area)
