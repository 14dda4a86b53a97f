"""The words that stand in the workbook in place of a mark, and what it says of each."""

TO_READ, UNRUN, FAILED, CHANGED = "읽고 채점", "미실행", "실행 오류", "실행 뒤 고침"
NO_VALUE, PERCENT, NO_NUMBER, SEVERAL = "수치 답 없음", "백분율로 적음", "수가 아님", "답이 여럿"
MISSING, DELETED, ELSEWHERE = "답 셀 없음", "문제 셀 없음", "문제 밖에 적음"
DUPLICATE, NOT_HANDED_IN, BLANK_FILE = "중복", "미제출", "빈 노트북"

MEANINGS = {
    TO_READ: "answers.html에서 답안을 읽고 점수를 적는다.",
    UNRUN: "답 셀을 실행하지 않아 값을 읽지 못했다.",
    FAILED: "답 셀에서 오류가 나서 값을 읽지 못했다.",
    CHANGED: "답을 기록한 뒤에 답 셀이나 답 셀이 쓰는 셀을 고쳤다.",
    NO_VALUE: "비워 둔 답이 있는데, 그 답을 글이나 다른 셀에 적었을 수 있다.",
    PERCENT: "100으로 나누면 정답이다.",
    NO_NUMBER: "단위를 붙였거나 수 하나가 아닌 것을 적었다.",
    SEVERAL: "답 셀이 여럿이고 그 값이 서로 다르다.",
    MISSING: "답 셀이나 그 안의 check 줄을 지웠다.",
    DELETED: "문제가 적힌 셀을 지웠다. 답안이 바로 앞의 문제 아래에 나올 수 있다.",
    ELSEWHERE: "답이 비어 있는데 연습문제 밖에 적은 것이 있다. answers.html의 맨 끝을 본다.",
    DUPLICATE: "같은 학번으로 낸 파일이 여럿이고 이 문제의 답이 서로 다르다.",
    NOT_HANDED_IN: "이 문제가 든 노트북을 내지 않았다.",
    BLANK_FILE: "답이 하나도 없는 노트북을 냈다.",
}
# These concern single numbers, so the exercise's right ones still count.
OF_ONE_NUMBER = (NO_VALUE, PERCENT, NO_NUMBER)
