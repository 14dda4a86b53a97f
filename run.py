"""Set up a virtual environment if needed, then run a command in it: python run.py [command]."""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# Marks an environment as ours, and lists what is installed in it.
STAMP = "installed.txt"
DEVELOPER_COMMANDS = {"test", "bench"}


def environment() -> Path:
    """.venv, unless someone else made the folder of that name."""
    for folder in (ROOT / ".venv", ROOT / ".venv-book"):
        if (folder / STAMP).exists() or not any(folder.glob("*")):
            return folder
    sys.exit("Both .venv and .venv-book were made by something else. Rename one of them.")


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def starts(python: Path) -> bool:
    try:
        return subprocess.run([python, "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """SQLite's is the standard library's only file lock that works on every system."""
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        yield


def step(doing: str, *command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"Set-up failed while {doing}. Mend the cause shown above, then run this again.")


def set_up(files: list[str]) -> Path:
    """Install the pins in `files`, and return the Python that has them."""
    folder = environment()
    python, stamp = python_in(folder), folder / STAMP
    pins = "".join((ROOT / file).read_text(encoding="utf-8") for file in files)
    wanted = f"{ROOT}\n{pins}"
    installed = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    usable = starts(python)
    if usable and installed.startswith(wanted):
        return python

    print(f"Setting up {folder.name} ...", flush=True)
    # Scripts in a moved environment still name its old place.
    if not usable or (installed and not installed.startswith(f"{ROOT}\n")):
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    stamp.write_text("", encoding="utf-8")
    if not starts(python):
        step(f"creating {folder.name}", sys.executable, "-m", "venv", folder)
    uv = next(line for line in pins.splitlines() if line.startswith("uv=="))
    step("installing uv", python, "-m", "pip", "install", "--quiet", uv)
    # Copies, because OneDrive refuses uv's hard links.
    options = ["--quiet", "--link-mode=copy", "--no-deps"]
    options += [f"--requirements={file}" for file in files]
    install = ["-m", "uv", "pip", "install", f"--python={python}", *options]
    step(f"installing {' and '.join(files)}", python, *install)
    # Now, so that the first cell in class is not slow. The libraries' own tests would add 100 MB.
    compiling = ["-m", "compileall", "-qq", "-j0", "-x", r"site-packages.*[/\\]tests?[/\\]"]
    subprocess.run([python, "-W", "ignore", *compiling, folder])
    stamp.write_text(wanted, encoding="utf-8")
    return python


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python runs first
        sys.exit("Python 3.11 or later is needed.")
    files = ["requirements.txt"]
    if DEVELOPER_COMMANDS & set(sys.argv[1:2]):
        files.append("requirements-dev.txt")
    try:
        with one_at_a_time():
            python = set_up(files)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to finish it.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Set-up failed in {ROOT}: {error}")
    command = subprocess.Popen([python, "-X", "utf8", "-m", "publish", *sys.argv[1:]], cwd=ROOT)
    while True:
        try:
            return command.wait()
        except KeyboardInterrupt:
            continue  # The command got the same Ctrl+C and decides when to stop.


if __name__ == "__main__":
    sys.exit(main())
