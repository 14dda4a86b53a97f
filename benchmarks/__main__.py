"""`make bench`: prints the table in docs/performance.md. Name parts to run only those."""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import building, experiments, reading, teaching

with TemporaryDirectory() as scratch:
    parts = {
        "building": building.rows(Path(scratch)),
        "experiments": experiments.rows(),
        "reading": reading.rows(Path(scratch)),
        "teaching": teaching.rows(Path(scratch)),
    }
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Ours | Baseline | Result | Target | Met |\n|---|--:|--:|---|---|---|")
    for name in sys.argv[1:] or parts:
        for row in parts[name]:
            print(row, flush=True)
