"""Share pages among a few kernels, so that start-up and imports are paid once a core."""

import os
from collections.abc import Sequence

from publish import ROOT
from publish.pages import Page

# Past this, another kernel's imports cost more than its share of the pages.
MAX_LANES = 4

# Runs before each page. Only third-party imports survive it. {display} says how results are shown.
RESET = """\
import sys, matplotlib.pyplot
matplotlib.pyplot.figure()  # Starts the inline backend now, before its formats are chosen.
matplotlib.pyplot.close("all")
matplotlib.rc_file_defaults()
for name in [name for name in sys.modules if name.partition(".")[0] == "biaslab"]:
    del sys.modules[name]
{display}
%reset -f
"""


def split(pages: Sequence[Page]) -> list[list[Page]]:
    """Deal the pages out, longest first, each to the lane with the fewest cells."""
    lanes: list[list[Page]] = [[] for _ in range(min(os.cpu_count() or 1, MAX_LANES, len(pages)))]
    for page in sorted(pages, key=lambda page: -len(page.cells)):
        min(lanes, key=lambda lane: sum(len(other.cells) for other in lane)).append(page)
    return lanes


def environment() -> dict[str, str]:
    """This checkout's biaslab, inline figures, and one thread a kernel."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    inline = "module://matplotlib_inline.backend_inline"
    return {**os.environ, **threads, "PYTHONPATH": str(ROOT / "code"), "MPLBACKEND": inline}
