"""The marks of a class. Where a file leaves doubt, a word stands in place of the mark."""

import re
from collections import defaultdict
from dataclasses import dataclass

from publish.marking.submission import DELETED, Submission, Task, Work
from selfcheck import RIGHT, judge

NOT_HANDED_IN, BLANK_FILE, DUPLICATE, TO_READ = "미제출", "빈 노트북", "중복", "읽고 채점"
ELSEWHERE = "문제 밖에 적음"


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
        for student in self.students:
            self._note_duplicates(student)
        works = [(label, work) for file in files for label, work in file.works.items()]
        titles = {label: work.title for label, work in works if work.is_begun}
        # An exercise that nobody began was not set.
        self.titles = {label: titles[label] for label in tasks if label in titles}
        for file in files:
            if lost := [title for label, title in self.titles.items() if _elsewhere(file, label)]:
                names = ", ".join(title.split(" ·")[0] for title in lost)
                file.problems.append(f"답이 비어 있는데 연습문제 밖에 적은 것이 있다: {names}.")

    def automatic(self, student: Student, label: str) -> int | str:
        """One mark for each right number."""
        work = self._only(student, label)
        if isinstance(work, str):
            return work
        return work.doubt or list(self.verdicts(label, work).values()).count(RIGHT)

    def written(self, student: Student, label: str) -> int | str:
        work = self._only(student, label)
        if isinstance(work, str):
            return work
        return TO_READ if work.text or work.code else 0

    def verdicts(self, label: str, work: Work) -> dict[str, str]:
        """By today's keys, whatever verdict the notebook shows."""
        keys = self.tasks[label].verdicts
        return {name: judge(work.values.get(name), keys[name]) for name in keys}

    def _only(self, student: Student, label: str) -> Work | str:
        works = student.works(label)
        if len(works) != 1:
            return DUPLICATE if works else NOT_HANDED_IN
        file, work = works[0]
        if work.doubt == DELETED:
            return DELETED
        if _elsewhere(file, label):
            return ELSEWHERE
        return work if any(each.is_begun for each in file.works.values()) else BLANK_FILE

    def _note_duplicates(self, student: Student) -> None:
        for file in student.files:
            others = [other for other in student.files if other is not file]
            if same := [other.path for other in others if other.works.keys() & file.works.keys()]:
                file.problems.append(f"같은 학번으로 이 노트북을 또 냈다: {', '.join(same)}.")
            if any(other.name and file.name and other.name != file.name for other in others):
                file.problems.append("같은 학번에 다른 이름을 적은 파일이 있다.")


def _elsewhere(file: Submission, label: str) -> bool:
    """Whether her answer could be among what she wrote outside the exercises."""
    return label in file.works and not file.works[label].is_begun and file.remarks.is_begun


def _name_on(file: Submission) -> str:
    """An LMS puts her name in the file's or its folder's."""
    return file.name or "/".join(file.path.split("/")[-2:])
