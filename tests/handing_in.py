"""A student's notebook as she would hand it in, and the marks, for tests and benchmarks."""

import io
import json
import re
import runpy
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import openpyxl

from publish.book.homework import PLACEHOLDER
from selfcheck import checksum

RIGHT = {"fpr": "30 / 120", "fnr": "0.25", "ppv": "0.667", "fpr_ratio": "4"}


@cache
def _check_of(pack: Path) -> Any:
    module = runpy.run_path(str(pack / "selfcheck" / "__init__.py"))
    module["check"].__globals__["files"] = lambda _: pack / "selfcheck"
    return module["check"]


def worked(
    pack: Path,
    number: str,
    name: str,
    answers: dict[str, str],
    text: str = "",
    *,
    code: str = "",
    run: bool = True,
) -> Any:
    """compas.ipynb with these answers, and `text` under its second exercise.

    The cells of the first two exercises need nothing but `check`, and are run.
    """
    notebook = json.loads((pack / "compas.ipynb").read_text(encoding="utf-8"))
    cells = notebook["cells"]
    for cell in cells:
        source = "".join(cell["source"])
        source = source.replace('number = ""', f'number = "{number}"')
        source = source.replace('student_name = ""', f"student_name = '{name}'")
        for variable, typed in answers.items():
            source = re.sub(rf"^{variable} = \.\.\.", f"{variable} = {typed}", source, flags=re.M)
        cell["source"] = source
        if run and re.search(r'check\("ex-(confusion|both-right)"', source):
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    exec(source, {"check": _check_of(pack)})
                cell["outputs"] = [
                    {"output_type": "stream", "name": "stdout", "text": printed.getvalue()},
                    {
                        "output_type": "display_data",
                        "data": {"text/html": f"<!-- ran: {checksum(source)} -->"},
                    },
                ]
            except ArithmeticError as error:
                cell["outputs"] = [{"output_type": "error", "ename": type(error).__name__}]
    second = [cell for cell in cells if "answer" in cell["metadata"]][1]
    second["source"] = second["source"].replace(PLACEHOLDER, text or PLACEHOLDER)
    cells[1]["source"] += f"\n{code}"
    return notebook


def results(folder: Path) -> tuple[dict[str, list], dict[str, str], str]:
    """Each student's row, each listed file's problem, and the page of written answers."""
    book = openpyxl.load_workbook(folder / "marks.xlsx", data_only=True)
    marks = {row[0] or "": list(row[1:]) for row in book["점수"].iter_rows(4, values_only=True)}
    problems = {row[0]: row[3] for row in book["확인할 파일"].iter_rows(2, values_only=True)}
    return marks, problems, (folder / "answers.html").read_text(encoding="utf-8")
