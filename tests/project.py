"""Throwaway copies of the project, for tests and benchmarks that edit or build it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from publish import ROOT

SOURCES = ["chapters", "code", "publish", "teaching", "tests/expected"]
FILES = ["_config.yml", "_toc.yml", "pyproject.toml", "LICENSE"]
JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


@dataclass
class Project:
    root: Path

    @classmethod
    def copy(cls, root: Path) -> "Project":
        for name in SOURCES:
            shutil.copytree(ROOT / name, root / name)
        for name in FILES:
            shutil.copyfile(ROOT / name, root / name)
        project = cls(root)
        # What a lecturer sets must not decide whether the tests pass.
        course = dict.fromkeys(["name", "instructor", "term"], "")
        project.configure(show_solutions=True, course=course, html={})
        return project

    def configure(self, **settings: Any) -> None:
        config = yaml.safe_load((self.root / "_config.yml").read_text(encoding="utf-8-sig"))
        self.write("_config.yml", yaml.safe_dump(config | settings, allow_unicode=True))

    @property
    def build(self) -> Path:
        return self.root / "_build"

    def read(self, name: str) -> str:
        return (self.root / name).read_text(encoding="utf-8")

    def write(self, name: str, text: str) -> None:
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name: str, old: str, new: str) -> None:
        text = self.read(name)
        if old not in text:
            raise LookupError(f"{name} no longer contains {old!r}")
        self.write(name, text.replace(old, new, 1))

    def command(self, name: str, *settings: str) -> list[str]:
        """What `make <name>` runs once .venv exists."""
        return [sys.executable, "-X", "utf8", "-m", "publish", name, *settings]

    def make(
        self, name: str, *settings: str, **environment: str
    ) -> subprocess.CompletedProcess[str]:
        return self.run(self.command(name, *settings), **environment)

    @contextmanager
    def serving(self, name: str, *settings: str, announces: str) -> Iterator[str]:
        """Keep a command running, and yield the address that it prints."""
        with subprocess.Popen(
            self.command(name, *settings),
            cwd=self.root,
            env=os.environ | {"BROWSER": "true", "JUPYTER_TOKEN": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as server:
            try:
                yield next(filter(None, (re.search(announces, s) for s in server.stdout or [])))[0]
            finally:
                os.killpg(server.pid, signal.SIGTERM)
                server.communicate()

    def run(self, command: list[str], **environment: str) -> subprocess.CompletedProcess[str]:
        """Run in the copy. Both output streams are in `stdout`."""
        return subprocess.run(
            command,
            cwd=self.root,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
