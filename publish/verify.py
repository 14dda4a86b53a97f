"""Have nbval run the pages' cells and compare their text with the recorded outputs."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from publish import BuildError, lanes, recorded
from publish.pages import Page

TEXT_ONLY = 'get_ipython().display_formatter.active_types = ["text/plain"]'
NBVAL = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "--nbval", "--nbval-current-env"]


def run(pages: list[Page]) -> int:
    """Return the number of cells compared, or raise with every difference."""
    with ThreadPoolExecutor() as pool:
        found = pool.map(_run_lane, lanes.split([page for page in pages if page.cells]))
        verdicts = [verdict for lane in found for verdict in lane]
    if any(verdicts):
        raise BuildError("\n\n".join(filter(None, verdicts)))
    return len(verdicts)


def write_notebook(pages: list[Page], path: Path) -> None:
    """Join pages to their recorded outputs. nbval compares only cells with a count."""
    cells = []
    for page in pages:
        cells.append(new_code_cell(lanes.RESET.format(display=TEXT_ONLY)))
        for cell, line, record in zip(
            page.cells, page.cell_lines, recorded.read(page), strict=True
        ):
            if re.search(r"#\s*(NBVAL_|PYTEST_VALIDATE_)", cell.source):
                raise BuildError(f"{page.path}:{line}: a cell may not opt out of nbval")
            outputs = [
                new_output("stream", name="stdout", text=text)
                if kind == "printed"
                else new_output("display_data", {"text/plain": text})
                for kind, text in record
            ]
            cells.append(new_code_cell(cell.source, execution_count=1, outputs=outputs))
    path.write_text(nbformat.writes(new_notebook(cells=cells)), encoding="utf-8")


def _run_lane(lane: list[Page]) -> list[str]:
    """A verdict for each cell: empty if it matched."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_notebook(lane, Path(folder, "lane.ipynb"))
        result = subprocess.run(
            [*NBVAL, "-vv", "--color=no", "--junit-xml=report.xml", "lane.ipynb"],
            cwd=folder,
            env=lanes.environment() | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        report = Path(folder, "report.xml")
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    places = [(page, line) for page in lane for line in [None, *page.cell_lines]]
    if len(cases) != len(places):
        raise BuildError(
            f"nbval ran {len(cases)} of {len(places)} cells\n{result.stdout}{result.stderr}"
        )
    return [
        "".join(f"{page.path}:{line}: {_plain(fault.text or fault.tag)}" for fault in case)
        for (page, line), case in zip(places, cases, strict=True)
        if line
    ]


def _plain(report: str) -> str:
    """nbval's report without colours or its cell number, which counts through the lane."""
    return re.sub(r"#x1B\[[\d;]*m|(?<=\n)Cell \d+: ", "", report)
