"""`make grade`: marks handed-in notebooks from their saved text. None of their code is run."""

from itertools import count
from pathlib import Path

from publish import ROOT
from publish.book import contents, settings
from publish.marking import inbox, marks, report, submission

# Not in _build: marks are entered in the workbook, and nothing may clean or overwrite it.
FOLDER = ROOT / "classroom-marks"


def run(handed_in: Path) -> None:
    sources = contents.load()
    own, tasks = settings.load(sources), submission.tasks(sources)
    files = [submission.read(file, tasks) for file in inbox.files(handed_in)]
    table = marks.Marks(files, tasks)
    names = (handed_in.stem + (f" ({number})" if number > 1 else "") for number in count(1))
    folder = next(FOLDER / name for name in names if not (FOLDER / name).exists())
    folder.mkdir(parents=True)
    report.write_workbook(table, own.byline, folder / "marks.xlsx")
    report.write_answers(table, own.byline, folder / "answers.html")
    doubtful = [file for file in files if file.problems]
    for file in doubtful:
        print(f"{file.path!r}: {' '.join(file.problems)}")
    print(
        f"Files: {len(files)}. Rows of marks: {len(table.students)}. To look at: {len(doubtful)}."
    )
    print(f"Wrote marks.xlsx and answers.html in {FOLDER.name}/{folder.name}")
