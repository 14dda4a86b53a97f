"""A page as a plain Jupyter notebook: ordinary Markdown, code cells and answer cells."""

import json
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from publish.book import homework, model
from publish.book.model import Book, Node, Page, find
from publish.outputs.markdown import Markdown

SET_UP = """\
# 준비: 이 셀을 가장 먼저 실행한다.
import sys
from pathlib import Path

if not Path("selfcheck").is_dir():
    if not Path("class.zip").is_file():
{without_pack}
    sys.path.insert(0, str(Path("class.zip").resolve()))
from selfcheck import check"""
ASK = """\
        raise FileNotFoundError("class.zip 파일 하나를 압축된 그대로 이 노트북 옆에 올린다.")"""
FETCH = """\
        from urllib.request import urlopen

        try:
            pack = urlopen({address!r}, timeout=60).read()
        except OSError:
            pack = b""
        if not pack.startswith(b"PK"):  # zip 파일은 이 두 글자로 시작한다.
            raise FileNotFoundError("꾸러미를 받지 못했다. class.zip을 이 노트북 옆에 직접 올린다.")
        Path("class.zip").write_bytes(pack)"""
UNPACK = """

from zipfile import ZipFile

for name in {files!r}:
    if not Path(name).exists():
        ZipFile("class.zip").extract(name)"""
GLUE = """

# glue는 값을 책의 본문에 옮겨 싣는 함수다. 노트북에서는 값을 보여 주기만 하면 된다.
from types import SimpleNamespace

from IPython.display import display as show

sys.modules["myst_nb"] = SimpleNamespace(
    glue=lambda name, variable, display=True: show(variable) if display else None
)"""
OPENING = """\
노트북만 따로 열었다면(Colab 등) 웹 책의 ‘수업 꾸러미’ 단추로 받은 \
`class.zip` 파일 하나를 압축된 그대로 이 노트북 옆에 올린다. \
꾸러미를 풀어서 열었다면 바로 실행하면 된다. 표와 그림은 셀을 실행하면 나타난다."""
OPENING_ONLINE = """\
표와 그림은 셀을 실행하면 나타난다. 노트북만 따로 열었다면(Colab 등) \
준비 셀이 필요한 파일을 웹 책에서 받아 온다."""
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
KEPT_TAGS = {"raises-exception", "skip-execution"}

Piece = str | NotebookNode  # Markdown to be joined to its neighbours, or a cell of its own


def first(book: Book, pages: list[Page]) -> NotebookNode:
    """The notebook that JupyterLab opens with: the others, in reading order."""
    links = [model.Link([page.title], url=f"{page.name}.ipynb") for page in pages]
    order = model.Items([[model.Paragraph([link])] for link in links], None)
    course = [model.Paragraph([" · ".join(book.course)])]
    lead = model.Paragraph(["아래의 제목을 누르면 그 노트북이 열린다. 위에서부터 차례로 읽는다."])
    page = model.Section(1, [], [book.title], [*course, lead, order])
    cell = new_markdown_cell(Markdown(lambda link: link.url).block(page), id="contents")
    return new_notebook(cells=[cell], metadata=METADATA)


class Converter:
    def __init__(self, book: Book, page: Page) -> None:
        self.book, self.page, self.back = book, page, book.cited_by(page)
        self.markdown = Markdown(self._address)
        self.exercises = {each.label: each for each in find(book.pages, model.Exercise)}
        self.solved_here = {solution.exercise for solution in find(page, model.Solution)}

    def notebook(self, files: list[str]) -> NotebookNode:
        """`files` are those of the pack that the page's code needs."""
        pieces = list(self._pieces(self.page.body))
        for anchor, (_, section) in self.back.items():
            heading, *entries = self._pieces([section])
            pieces += [f'{heading}\n\n<a id="{anchor}"></a>', *entries]
        title = [pieces.pop(0)] if pieces and str(pieces[0]).startswith("# ") else []
        opening = [*title, self.markdown.block(model.Paragraph([" · ".join(self.book.course)]))]
        opening.append(OPENING_ONLINE if self.book.address else OPENING)
        cells = [new_markdown_cell("\n\n".join(filter(None, opening)))]  # type: ignore[arg-type]
        cells.append(new_code_cell(self._set_up(files)))
        if is_homework := any(find(self.page, model.Exercise)) and not self.book.solved:
            cells.append(new_code_cell(homework.NAME_CELL))
        for piece in filter(None, pieces):
            if not isinstance(piece, str):
                cells.append(piece)
            elif cells[-1].cell_type == "code" or "answer" in cells[-1].metadata or piece[0] == "#":
                cells.append(new_markdown_cell(piece))
            else:
                cells[-1].source += f"\n\n{piece}"
        if is_homework:
            sources = [cell.source for cell in cells]
            for places in homework.parts(sources).values():
                cells[places[0]].source += f"\n\n{homework.inventory([sources[i] for i in places])}"
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
            if attached := {n: a for n, a in self.markdown.attachments.items() if n in cell.source}:
                cell.attachments = attached
        return new_notebook(cells=cells, metadata=METADATA)

    def _set_up(self, files: list[str]) -> str:
        site = self.book.address
        code = SET_UP.format(
            without_pack=FETCH.format(address=f"{site}downloads/class.zip") if site else ASK
        )
        code += UNPACK.format(files=files) if files else ""
        return code + GLUE * any("myst_nb" in cell.source for cell in find(self.page, model.Cell))

    def _pieces(self, blocks: list[Node]) -> Iterator[Piece]:
        for block in blocks:
            match block:
                case model.Section(level, _, title, body):
                    yield self.markdown.heading(level, title)
                    yield from self._pieces(body)
                case model.Cell():
                    yield from self._cell(block)
                case model.Exercise():
                    yield from self._exercise(block)
                case model.Solution(label, title, body):
                    yield self.markdown.heading(4, title)
                    yield from self._pieces(body)
                    if label in self.exercises and (call := _check(self.exercises[label])):
                        yield new_code_cell(call)
                case model.Box(title, body) if any(find(body, (model.Cell, model.Exercise))):
                    yield self.markdown.block(model.Paragraph([model.Styled("strong", title)]))
                    yield from self._pieces(body)
                case _:
                    yield self.markdown.block(block)

    def _cell(self, cell: model.Cell) -> Iterator[Piece]:
        """Even a removed cell is here, folded, because later cells may need it."""
        parts = {"source_hidden": cell.code, "outputs_hidden": cell.result}
        if any(figure.name in self.page.explorers for figure in find(cell.outputs, model.Figure)):
            parts["source_hidden"] = "shown"  # Its arguments are the notebook's controls.
        hidden = {name: True for name, showing in parts.items() if showing != "shown"}
        metadata = {"jupyter": hidden, "tags": sorted(KEPT_TAGS & set(cell.tags))}
        yield new_code_cell(cell.source, metadata={k: v for k, v in metadata.items() if v})
        for figure in find(cell.outputs, model.Figure):
            yield self.markdown.block(model.Paragraph(figure.caption))
            if figure.name in self.page.explorers:
                yield _settings_note(self.page.explorers[figure.name])
                where = self.book.address_of(self.page, figure.name)
                site = self.markdown.words([model.Link(["웹 책"], url=where)])
                yield f"{site}에서는 같은 그림을 슬라이더로 움직여 볼 수 있다."

    def _exercise(self, exercise: model.Exercise) -> Iterator[Piece]:
        mark = "" if self.book.solved else f"\n\n{homework.mark(exercise.label)}"
        yield self.markdown.heading(3, exercise.title) + mark
        yield from self._pieces(
            model.without(exercise.body, lambda n: isinstance(n, model.Starter))
        )
        if exercise.label in self.solved_here:
            return
        parts = [starter.code for starter in find(exercise, model.Starter)]
        if parts:
            yield new_code_cell("\n\n".join(filter(None, [*parts, _check(exercise)])))
        yield new_markdown_cell(homework.answer_cell(self._form(exercise)), metadata={"answer": {}})

    def _form(self, exercise: model.Exercise) -> list[str]:
        """The headings of the form that the exercise links to, if it does."""
        linked = {link.anchor for link in find(exercise, model.Link)}
        forms = (t for t in find(self.book.pages, model.Table) if t.is_form and t.name in linked)
        return [model.all_text(row[0]) for form in forms for row in form.body]

    def _address(self, link: model.Link) -> str:
        for anchor, (home, _) in self.back.items():
            if link.page == home and link.anchor:
                return f"#{anchor}"
        others = {page.name for page in self.book.pages if page.has_notebook} - {self.page.name}
        return f"{link.page}.ipynb" if link.page in others else link.url


def _settings_note(export: str) -> str:
    """Which arguments the interactive figure takes, as the web page offers them."""
    lines = [
        f"- `{control['name']}`: {control['label']}. "
        + (
            f"`{values[0]}`부터 `{values[-1]}`까지"
            if control["slider"]
            else ", ".join(f'`"{value}"`' for value in values)
        )
        for control in json.loads(export)["controls"]
        if (values := control["values"])
    ]
    lead = "위 셀에서 `draw`의 인수를 바꾸어 다시 실행해 보자. 값을 리스트로 주면 나란히 그린다."
    return "\n".join([lead, "", *lines])


def _check(exercise: model.Exercise) -> str:
    answers = ", ".join(f"{name}={name}" for name in exercise.keys.verdicts)
    return f"check({json.dumps(exercise.label, ensure_ascii=False)}, {answers})" if answers else ""
