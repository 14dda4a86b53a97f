"""The project's commands. `make X` and `python run.py X` both end here.

Each command imports what it needs, so that the quick ones start quickly.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from publish import BUILD, ROOT, BuildError


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)


def whole(name: str, typed: str) -> int:
    if not re.fullmatch(r"\d{1,18}", typed):
        raise BuildError(f"{name} must be a whole number, but is {typed!r}")
    return int(typed)


def build(*targets: str) -> None:
    from publish import build

    try:
        build.run(*targets)
    except BuildError as error:
        raise BuildError(
            f"{error}\nThe build failed. _build still holds the earlier outputs."
        ) from None


def serve(port: str = "8000") -> None:
    from publish import preview

    preview.serve(whole("PORT", port))


def open_class(*, solved: bool) -> None:
    from publish import classroom

    build("class")
    classroom.fill()
    classroom.serve(classroom.INSTRUCTOR if solved else classroom.STUDENT)


def quiz(topics: str = "", length: str = "", seed: str = "1") -> None:
    from publish import placing
    from publish.book import contents, settings
    from publish.outputs import quiz as papers
    from publish.teaching import quiz

    sources = contents.load()
    own = settings.load(sources)
    in_the_book = [source.name for source in sources if source.name in quiz.topics()]
    bank = quiz.load(topics.replace(",", " ").split() or in_the_book or quiz.topics())
    drawn = quiz.draw(
        bank,
        whole("LENGTH", length or str(min(8, sum(map(len, bank.values()))))),
        whole("SEED", seed),
    )
    with placing.drafting(BUILD / "draft"):
        papers.write(drawn, own.byline, BUILD / "draft" / "quiz")
        placing.put_in_place(BUILD / "draft", ["quiz"])
    print(f"To draw it again: {drawn.command}")


def grade(**typed: str) -> None:
    from publish import marking

    if not typed.get("from"):
        raise BuildError('Name the folder or zip of notebooks: make grade FROM="homework.zip"')
    marking.run(Path(typed["from"]).expanduser().resolve())


def clean() -> None:
    from publish import placing

    placing.rescue_edits(placing.EDITABLE)
    shutil.rmtree(BUILD, ignore_errors=True)


def check() -> None:
    from publish.book import contents
    from publish.check import prose, verify
    from publish.teaching import NotInTheBook, values

    sources = contents.load()
    print(f"nbval: {verify.run(sources)} cells match their recorded output.")
    print(f"prose: {prose.check(sources)} numbers are printed, given or cited.")
    teaching = [each for kind in ("slides", "worksheets") for each in values.sources(kind, sources)]
    prose.check(sources, only=values.of_pages(teaching, sources))
    for source in teaching:
        try:
            values.filled(source, sources)
        except NotInTheBook as error:
            print(f"Will not be built: {error}")


def accept() -> None:
    from publish.check import accept

    accept.run()


def test() -> None:
    python("ruff", "check")
    python("ruff", "format", "--check")
    python("mypy")
    python("pytest", "--numprocesses=2", "--dist=loadfile")


def lock() -> None:
    from publish import pins

    pins.compile_all()
    pins.prove(ROOT / "requirements.txt")


COMMANDS: dict[str, Callable[..., None]] = {
    "all": lambda: build("pdf", "slides", "class", "html"),
    "html": lambda: build("html"),
    "pdf": lambda: build("pdf"),
    "slides": lambda: build("slides"),
    "notebooks": lambda: build("class"),
    "serve": serve,
    "class": lambda: open_class(solved=False),
    "instructor": lambda: open_class(solved=True),
    "quiz": quiz,
    "grade": grade,
    "check": check,
    "accept": accept,
    "test": test,
    "corners": lambda: python("tests.corners"),
    "bench": lambda: python("benchmarks"),
    "lock": lock,
    "clean": clean,
}
SETTINGS = {"quiz": ["TOPICS", "LENGTH", "SEED"], "grade": ["FROM"], "serve": ["PORT"]}


def main() -> None:
    parser = argparse.ArgumentParser("run.py", description="Build and check the book.")
    parser.add_argument("command", nargs="?", default="all", choices=COMMANDS)
    parser.add_argument("settings", nargs="*", metavar="NAME=value", help=str(SETTINGS))
    arguments = parser.parse_args()
    known, typed = SETTINGS.get(arguments.command, []), {}
    for setting in arguments.settings:
        name, _, value = setting.partition("=")
        if name.upper() not in known:
            takes = ", ".join(f"{each}=…" for each in known) or "no settings"
            parser.error(f"{arguments.command} takes {takes}, not {setting!r}. Quote any spaces.")
        typed[name.lower()] = value
    try:
        COMMANDS[arguments.command](**typed)
    except BuildError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
