"""Build the outputs in a draft folder, and put them in place only when all have succeeded."""

import atexit
import gc
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from publish import BUILD, ROOT, BuildError, placing
from publish.book import contents, editions, execute, keys, leaks, settings
from publish.book.model import Book
from publish.book.source import Source

DRAFT = BUILD / "draft"


def run(*targets: str) -> None:
    """Each target is a folder of _build: html, pdf, slides or class."""
    with placing.drafting(DRAFT):
        sources = contents.load()
        own = settings.load(sources)
        book = read(sources, DRAFT, checked=targets != ("html",), site="html" in targets)
        student, instructor = editions.student(own).of(book), editions.INSTRUCTOR.of(book)
        from publish.teaching.materials import Teaching

        teaching = Teaching(sources, student, strict=targets == ("slides",))
        jobs: list[Callable[[], None]] = []
        if "pdf" in targets:
            from publish.outputs import handouts, sheets

            jobs += [partial(handouts.write, b, DRAFT / "pdf") for b in (student, instructor)]
            jobs.append(partial(sheets.write, teaching.sheets(), book.byline, DRAFT / "pdf"))
        if "slides" in targets:
            from publish.outputs import slides

            jobs.append(partial(slides.write, teaching.decks(), student, DRAFT / "slides"))
        if "class" in targets:
            jobs.append(partial(_write_packs, student, instructor))
        with ThreadPoolExecutor() as pool:
            for job in [pool.submit(job) for job in jobs]:
                job.result()
        if "html" in targets and len(targets) > 1:
            from publish.outputs import downloads

            downloads.add(editions.public(own).of(book), own.colab, DRAFT)
        placing.put_in_place(DRAFT, [*targets, *(["class.zip"] if "class" in targets else [])])
        print(*teaching.left_out, sep="\n", end="\n" * bool(teaching.left_out))


def read(
    sources: list[Source],
    folder: Path,
    *,
    checked: bool = False,
    site: bool = True,
    only: set[str] | None = None,
) -> Book:
    """What `jupyter-book build . --all -W -n --keep-going` does, into `folder`.

    If `checked`, a page whose sentences contradict its outputs is refused. Without `site`, only
    the model is made. With `only`, the other pages stay as this process last read them.
    """
    # A build is short, and scanning its many live objects, now or at exit, only slows it.
    gc.disable()
    atexit.register(gc.freeze)
    # Fail on these here, where the message is not wrapped in Sphinx's own.
    own = settings.load(sources)
    all_keys = keys.by_exercise(sources)
    results = execute.results(sources)
    leaks.refuse(sources, results, editions.public(own))
    if checked:
        from publish.check import prose

        prose.refuse_contradictions(sources, results)

    from jupyter_book.sphinx import build_sphinx

    from publish.extension import Prepared, Reading

    Reading.prepared = Prepared(sources, results, all_keys, site, only)
    failure = build_sphinx(
        ROOT,
        folder / "html",
        doctreedir=folder / "doctrees",
        path_config=ROOT / "_config.yml",
        noconfig=True,
        confoverrides={
            "external_toc_path": (ROOT / "_toc.yml").as_posix(),
            "latex_individualpages": False,
            "nitpicky": True,
        },
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if isinstance(failure, KeyboardInterrupt):
        raise failure
    if failure:
        raise BuildError("Sphinx found the faults above.")
    return Reading.current.book()


def _write_packs(student: Book, instructor: Book) -> None:
    from publish.outputs import pack

    pack.write(student, DRAFT / "class")
    # Zipped before the solved notebooks exist, so that they cannot be in it.
    shutil.make_archive(str(DRAFT / "class"), "zip", DRAFT / "class")
    pack.write(instructor, DRAFT / "class" / "instructor")
