"""The marks of a class. Where a file leaves doubt, a word stands in place of the mark."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

from publish.marking import doubts
from publish.marking.submission import Submission, Task, Work, listing
from selfcheck import RIGHT, judge


@dataclass
class Student:
    number: str
    name: str
    files: list[Submission]

    def works(self, label: str) -> list[tuple[Submission, Work]]:
        """Her different versions of one exercise."""
        found: list[tuple[Submission, Work]] = []
        for file in self.files:
            if label in file.works and all(file.works[label] != work for _, work in found):
                found.append((file, file.works[label]))
        return found


class Marks:
    def __init__(self, files: list[Submission], tasks: dict[str, Task]) -> None:
        self.files, self.tasks = files, tasks
        by_student = defaultdict(list)
        for file in (file for file in files if file.works or file.number):
            # Without a number there is no telling whose it is, so it gets a row of its own.
            number = re.sub(r"\W", "", file.number).upper()
            by_student[number, "" if number else file.path].append(file)
        self.students = [
            Student(own[0].number, " / ".join(dict.fromkeys(_name_on(f) for f in own)), own)
            for _, own in sorted(by_student.items())
        ]
        by_name = defaultdict(list)
        for student in self.students:
            _note_duplicates(student)
            by_name[student.name].append(student)
        for namesakes in by_name.values():
            for student, other in permutations(namesakes, 2):
                _note_other_number(student, other)
        works = [(label, work) for file in files for label, work in file.works.items()]
        titles = {label: work.title for label, work in works if work.is_begun}
        # An exercise that nobody began was not set.
        self.titles = {label: titles[label] for label in tasks if label in titles}
        for file in files:
            own = (file.works[label] for label in self.titles if label in file.works)
            if lost := [work for work in own if absence(file, work) == doubts.ELSEWHERE]:
                file.problems.append(listing(doubts.ELSEWHERE, lost))

    def automatic(self, student: Student, label: str) -> int | str:
        """One mark for each right number."""
        works = student.works(label)
        return _agreed([absence(file, work) or self._count(label, work) for file, work in works])

    def written(self, student: Student, label: str) -> int | str:
        """Her versions all stand on the page of answers, so the reader chooses among them."""
        return _agreed(
            [
                absence(file, work) or (doubts.TO_READ if work.text or work.code else 0)
                for file, work in student.works(label)
            ]
        )

    def verdicts(self, label: str, work: Work) -> dict[str, str]:
        """By today's keys, whatever verdict the notebook shows."""
        keys = self.tasks[label].verdicts
        return {name: judge(work.values.get(name), keys[name]) for name in keys}

    def _count(self, label: str, work: Work) -> int | str:
        right = list(self.verdicts(label, work).values()).count(RIGHT)
        if right and work.doubt in doubts.OF_ONE_NUMBER:
            return f"{right}점 + {work.doubt}"
        return work.doubt or right


def _note_duplicates(student: Student) -> None:
    for file in student.files:
        others = [other for other in student.files if other is not file]
        if same := [other.path for other in others if other.works.keys() & file.works.keys()]:
            file.problems.append(f"같은 학번으로 이 노트북을 또 냈다: {', '.join(same)}.")
        if any(other.name and file.name and other.name != file.name for other in others):
            file.problems.append("같은 학번에 다른 이름을 적은 파일이 있다.")


def _note_other_number(student: Student, namesake: Student) -> None:
    """She may have mistyped her number. Two real people would hand in the same notebooks."""
    hers = {label for file in student.files for label in file.works}
    if namesake.number and not any(hers & file.works.keys() for file in namesake.files):
        note = f"같은 이름에 다른 학번({namesake.number})을 적은 파일이 있다."
        student.files[0].problems.append(note)


def absence(file: Submission, work: Work) -> str:
    """Why an exercise that looks blank may not be."""
    if work.is_begun:
        return ""
    if work.doubt == doubts.DELETED:
        return doubts.DELETED
    if file.may_answer_outside:
        return doubts.ELSEWHERE
    return "" if any(each.is_begun for each in file.works.values()) else doubts.BLANK_FILE


def _agreed(marks: list[int | str]) -> int | str:
    """The mark that all her versions of an exercise get."""
    if not marks:
        return doubts.NOT_HANDED_IN
    return marks[0] if len(set(marks)) == 1 else doubts.DUPLICATE


def _name_on(file: Submission) -> str:
    """An LMS puts her name in the file's or its folder's."""
    return file.name or "/".join(file.path.split("/")[-2:])
