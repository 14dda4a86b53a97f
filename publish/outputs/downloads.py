"""The files that the site offers, and the buttons for them. Nothing else of a build is public."""

import json
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from publish.book.model import Book, Page

PLACE = "<!-- downloads -->"  # in theme/page.html
COLAB_BRANCH = "colab-notebooks"  # as in .github/workflows/pages.yml
LABELS = Path(__file__).read_text(encoding="utf-8")  # for the fonts, which are cut earlier


def add(public: Book, colab: str, build: Path) -> None:
    """`build` holds every output. `colab` is the GitHub repository that has the notebooks."""
    folder = build / "html" / "downloads"
    folder.mkdir(exist_ok=True)
    for page in public.pages:
        root, buttons = "../" * page.docname.count("/"), []
        if colab and page.has_notebook:
            path = quote(f"{colab}/blob/{COLAB_BRANCH}/{page.name}.ipynb")
            buttons.append(_button("Colab", f"https://colab.research.google.com/github/{path}"))
        for label, name in _offered(page, public).items():
            if (file := build / name).exists():
                _copy(file, folder)
                address = f"{root}downloads/{quote(file.name)}"
                buttons.append(_button(label, address, saves=file.suffix != ".html"))
        html = build / "html" / f"{page.docname}.html"
        row = f'<p class="downloads">{" ".join(buttons)}</p>'
        text = html.read_text(encoding="utf-8").replace(PLACE, row, 1)
        html.write_text(text, encoding="utf-8")


def _offered(page: Page, public: Book) -> dict[str, str]:
    own = {
        "노트북": f"class/{page.name}.ipynb",
        "유인물 PDF": f"pdf/{page.name}-student.pdf",
        "활동지": f"pdf/{page.name}-worksheet.pdf",
        "슬라이드": f"slides/{page.name}.html",
    }
    whole = {"전체 PDF": "pdf/student.pdf", "수업 꾸러미": "class.zip"}
    last_guide = [each.name for each in public.pages if each.is_guide][-1:]
    solved = (
        {"교수자용 PDF": "pdf/instructor.pdf"} if public.solved and page.name in last_guide else {}
    )
    return own | whole | solved


def _button(label: str, address: str, *, saves: bool = False) -> str:
    return f'<a class="button"{" download" * saves} href="{escape(address)}">{label}</a>'


def _copy(file: Path, folder: Path) -> None:
    shutil.copyfile(file, folder / file.name)
    if file.suffix == ".ipynb":  # for a site opened from disk; see download.js
        arguments = json.dumps([file.name, file.read_text(encoding="utf-8")], ensure_ascii=False)
        (folder / f"{file.name}.js").write_text(f"saveText(...{arguments});\n", encoding="utf-8")
