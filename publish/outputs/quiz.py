"""A quiz as A4 papers with worked keys, and as import files for Moodle and Canvas."""

import re
from html import escape
from pathlib import Path

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz as CanvasQuiz

from publish.book import model
from publish.book.model import Paragraph, Styled
from publish.files import digest
from publish.outputs import sheets
from publish.teaching.questions import Choice, Question
from publish.teaching.quiz import Asked, Quiz

MARKS = "①②③④⑤⑥⑦⑧⑨"


def write(quiz: Quiz, byline: str, folder: Path) -> None:
    # Papers and keys of two draws look alike, so each draw carries its own number.
    name = f"퀴즈 {int(digest(repr(quiz.papers).encode()), 16) % 9000 + 1000}"
    papers = []
    for form, paper in quiz.papers.items():
        answers = ", ".join(f"{i}번\u00a0{_answer(asked)}" for i, asked in enumerate(paper, 1))
        summary: list[model.Node] = [Paragraph([answers]), Paragraph([f"설정: {quiz.command}"])]
        body: list[model.Node] = [model.Solution("", ["정답"], summary)]
        body += [_boxed(number, asked) for number, asked in enumerate(paper, 1)]
        title = f"{name} · {form}형"
        papers.append(model.Sheet(f"quiz-{form}", title, body, place="teaching/questions"))
    sheets.write(papers, byline, folder)
    (folder / "quiz-moodle.gift").write_text(_gift(quiz, f"{byline} · {name}"), encoding="utf-8")
    (folder / "quiz-canvas.zip").write_bytes(_qti(quiz, f"{byline} · {name}"))


def _answer(asked: Asked) -> str:
    if isinstance(asked.question, Choice):
        return MARKS[asked.options.index(asked.question.right)]
    return asked.question.written.replace("-", "−")


def _boxed(number: int, asked: Asked) -> model.Box:
    question, options = asked.question, dict(zip(MARKS, asked.options, strict=False))
    if isinstance(question, Choice):
        text, why = question.text, question.wrong | {question.right: question.why}
        room = model.Room(0, _key(*(f"{mark} {why[option]}" for mark, option in options.items())))
    else:
        text, room = question.prompt, model.Room(3, _key(question.solution))
    lines: model.Words = [Styled("strong", [f"{number}."]), f" {text}"]
    for mark, option in options.items():
        lines += [model.LineBreak(), f"{mark} {option}"]
    lines += [model.LineBreak(), "답 ", model.Blank(_key(_answer(asked)))]
    return model.Box([], [Paragraph(lines), room])


def _key(*lines: str) -> list[model.Solution]:
    words: model.Words = [word for line in lines for word in (model.LineBreak(), line)]
    return [model.Solution("", [], [Paragraph(words[1:])])]


def _gift(quiz: Quiz, title: str) -> str:
    """Each question has a category of its own, from which Moodle can draw one version."""

    def text(words: str) -> str:
        # A leading % weights an option, and some readers miss the escape of an equals sign.
        html = re.sub("^%", "&#37;", escape(" ".join(words.split()), quote=False)).replace(
            "=", "＝"
        )
        return re.sub(r"[~#{}:\\]", r"\\\g<0>", html)

    def entry(name: str, question: Question) -> str:
        if isinstance(question, Choice):
            wrong = (f"~{text(option)}#{text(why)}" for option, why in question.wrong.items())
            answers = "\n".join([f"={text(question.right)}#{text(question.why)}", *wrong])
            return f"::{name}::[html]{text(question.text)} {{\n{answers}\n}}"
        answer = f"={question.written}:{question.tolerance:.4f}#{text(question.solution)}"
        return f"::{name}::[html]{text(question.prompt)} {{#{answer}}}"

    entries = []
    for number, versions in enumerate(quiz.versions, 1):
        entries.append(f"$CATEGORY: {title.replace('/', '//')}/{number:02}번")
        entries += [entry(f"{number}-{i}", each) for i, each in enumerate(versions, 1)]
    return "\n\n".join(entries) + "\n"


def _qti(quiz: Quiz, title: str) -> bytes:
    """Each numeric question is a group, from which Canvas draws one version."""

    def text(words: str) -> str:
        """text2qti reads Markdown, in which a character's number is only ever that character."""
        return re.sub(r"[^\w ]|_", lambda mark: f"&#{ord(mark[0])};", " ".join(words.split()))

    def entry(question: Question) -> list[str]:
        if isinstance(question, Choice):
            lines = [f"1. {text(question.text)}", f"*a) {text(question.right)}"]
            lines.append(f"... {text(question.why)}")
            for option, why in question.wrong.items():
                lines += [f"b) {text(option)}", f"... {text(why)}"]
            return lines
        low, high = (float(question.written) + side * question.tolerance for side in (-1, 1))
        answer = f"= [{low:.4f}, {high:.4f}]"
        return [f"1. {text(question.prompt)}", f"... {text(question.solution)}", answer]

    lines = [f"Quiz title: {title}", "shuffle answers: true", "show correct answers: false"]
    for versions in quiz.versions:
        own = [line for question in versions for line in entry(question)]
        lines += ["GROUP", "pick: 1", *own, "END_GROUP"] if len(versions) > 1 else own
    return QTI(CanvasQuiz("\n".join(lines), config=Config())).zip_bytes()
