"""What a student meets: page weight, sliders, and the notebooks' cells."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from subprocess import DEVNULL

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from benchmarks.building import succeed
from benchmarks.timing import Row, duration
from publish.book import contents
from tests import browser
from tests.project import Project

# Median milliseconds from a slider's input event to a finished layout.
REDRAW = """() => {
  const slider = document.querySelector("input[type=range]");
  const times = [...Array(101).keys()].map((step) => {
    const start = performance.now();
    slider.value = step % (Number(slider.max) + 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[50];
}"""
# The kernel's peak resident bytes, on Linux. getrusage would count this process's too.
PEAK = """\
status = open("/proc/self/status", encoding="utf-8").read()
print(1024 * int(status.split("VmHWM:")[1].split()[0]))"""
SLOWDOWN = 4  # Chromium's CPU throttle, standing in for a phone


def rows(folder: Path) -> Iterator[Row]:
    project = Project.copy(folder / "reading")
    succeed(project.make("all"))
    yield from _site(project.build / "html")
    yield from _notebooks(project.build / "class" / "instructor")


def _site(site: Path) -> Iterator[Row]:
    with browser.chromium() as chromium, browser.serve(site) as address:
        if not chromium:
            yield Row("Page weight and sliders", "skipped: no Chromium", "", "", "", None)
            return
        paths = [f"chapters/{page.name}.html" for page in contents.load()] + ["search.html?q=보정"]
        size, path = max((browser.first_visit_bytes(chromium, address + p), p) for p in paths)
        work = f"Heaviest first visit ({Path(path).stem})"
        yield Row(work, f"{size / 1000:.0f} KB", "", "", "350 KB", size <= 350_000)

        page, times = chromium.new_page(), []
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for script in (site / "_static").glob("explore-*.js"):
            page.goto(f"{address}chapters/{script.stem.removeprefix('explore-')}.html")
            times.append(page.evaluate(REDRAW) / 1000)
        work = f"Slowest slider, CPU slowed {SLOWDOWN} times"
        yield Row(work, duration(max(times)), "", "", "16 ms", max(times) <= 0.016)


def _notebooks(folder: Path) -> Iterator[Row]:
    cells, peaks = [], []
    for path in folder.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        # The page's imports go first, in a cell of their own that is not timed.
        lines = [line for cell in code for line in cell.source.split("\n")]
        imports = [line for line in lines if line.startswith(("import ", "from "))]
        notebook.cells = [new_code_cell("\n".join(imports)), *code, new_code_cell(PEAK)]
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute(stderr=DEVNULL)
        peaks.append((int(notebook.cells[-1].outputs[0].text), path.stem))
        for cell in code:
            stamps = cell.metadata.execution
            start, end = (
                datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle")
            )
            cells.append(((end - start).total_seconds(), path.stem))
    (taken, slowest), (peak, largest) = max(cells), max(peaks)
    yield Row(f"Slowest cell ({slowest})", duration(taken), "", "", "1 s", taken <= 1)
    yield Row(f"Largest notebook ({largest})", f"{peak / 1e6:.0f} MB", "", "", "1 GB", peak <= 1e9)
