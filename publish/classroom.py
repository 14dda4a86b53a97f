"""JupyterLab on a working copy of the student or the solved notebooks."""

import contextlib
import subprocess
import sys
from pathlib import Path

from publish import BUILD, ROOT, working_copy
from publish.files import files_in

# Side by side, so that projecting or sharing the students' folder shows no solution.
STUDENT, INSTRUCTOR = ROOT / "classroom", ROOT / "classroom-instructor"


def fill() -> None:
    """Bring both working copies up to date with _build/class."""
    built = {name: path.read_bytes() for name, path in files_in(BUILD / "class")}
    solved = {name: built.pop(name) for name in list(built) if name.startswith("instructor/")}
    working_copy.update(STUDENT, built)
    working_copy.update(INSTRUCTOR, {n.removeprefix("instructor/"): c for n, c in solved.items()})


def serve(folder: Path) -> None:
    server = subprocess.Popen([sys.executable, ROOT / "code" / "start.py", folder])
    while server.poll() is None:
        with contextlib.suppress(KeyboardInterrupt):  # JupyterLab asks before it stops.
            server.wait()
    if server.returncode:
        raise subprocess.CalledProcessError(server.returncode, "jupyterlab")
