"""`make lock`: pin the requirements, and prove that a lecturer's machine can install them."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from publish import ROOT, BuildError

MACHINES = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "Apple Silicon": "aarch64-apple-darwin",
    "Intel Mac": "x86_64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
}
OLDEST_MACOS = "13.0"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
UV = [sys.executable, "-m", "uv", "--quiet", "pip"]
# jsonschema's optional IRI checker: unused here, and it adds seconds to importing nbformat.
LEFT_OUT = ["rfc3987-syntax", "lark"]
# qti-package-maker's checker does without these, and they have no wheels.
DEV_LEFT_OUT = ["crcmod", "docopt", "num2words"]


def compile_all() -> None:
    _compile("requirements", LEFT_OUT)
    shared = [line.partition("==")[0] for line in _pins(ROOT / "requirements.txt")]
    _compile("requirements-dev", [*LEFT_OUT, *DEV_LEFT_OUT, *shared, "biaslab"], "requirements.txt")


def prove(file: Path) -> None:
    """Fail unless every pin has a wheel for each machine and Python. Nothing is installed."""
    faults = []
    with TemporaryDirectory() as empty:
        install = [*UV, "install", "--dry-run", "--only-binary=:all:", "--no-deps", "--target"]
        for (machine, platform), python in product(MACHINES.items(), PYTHONS):
            target = [f"--python-platform={platform}", f"--python-version={python}"]
            result = subprocess.run(
                [*install, empty, *target, "--requirements=-"],
                input="\n".join(_pins(file)),
                env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
                capture_output=True,
                encoding="utf-8",
            )
            if result.returncode:
                faults.append(f"{file.name}: {machine}, Python {python}: {result.stderr}")
    if faults:
        raise BuildError("\n".join(faults))
    print(f"{file.name} has wheels for {', '.join(MACHINES)} on Python {', '.join(PYTHONS)}.")


def _compile(name: str, left_out: list[str], *beside: str) -> None:
    options = ["--universal", f"--python-version={PYTHONS[0]}", "--no-header", "--no-annotate"]
    options += [f"--no-emit-package={package}" for package in left_out]
    command = [*UV, "compile", *options, f"{name}.in", *beside, f"--output-file={name}.txt"]
    subprocess.run(command, cwd=ROOT, check=True)


def _pins(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="ascii").splitlines() if "==" in line]
