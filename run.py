"""Set up .venv if needed, then run a project command in it: python run.py [command]."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    """Install requirements.txt. The stamp is written last, so a broken install is redone."""
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    stamp, wanted = VENV / "installed.txt", f"{ROOT}\n{pins}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Setting up .venv ...", flush=True)
    shutil.rmtree(VENV, ignore_errors=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    uv = next(line for line in pins.splitlines() if line.startswith("uv=="))
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", uv], check=True)
    install = [
        "pip",
        "install",
        "--quiet",
        "--compile-bytecode",
        "--no-deps",
        "-r",
        "requirements.txt",
    ]
    subprocess.run([PYTHON, "-m", "uv", *install, "--python", PYTHON], check=True, cwd=ROOT)
    stamp.write_text(wanted, encoding="utf-8")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python runs first
        sys.exit("Python 3.11 or later is needed.")
    try:
        set_up()
    except (KeyboardInterrupt, subprocess.CalledProcessError):
        sys.exit("Setting up .venv did not finish. It needs the network; run the command again.")
    command = subprocess.Popen([PYTHON, "-X", "utf8", "-m", "publish", *sys.argv[1:]], cwd=ROOT)
    while True:
        try:
            return command.wait()
        except KeyboardInterrupt:
            continue  # The command got the same Ctrl+C and decides when to stop.


if __name__ == "__main__":
    sys.exit(main())
