format: jb-book
root: chapters/index
parts:
  - caption: 다섯 주제
    numbered: 2
    chapters:
      - file: chapters/primer
      - file: chapters/feedback
      - file: chapters/compas
      - file: chapters/proxy
      - file: chapters/obermeyer
      - file: chapters/subgroup
  - caption: 또 다른 두 루프
    numbered: 2
    chapters:
      - file: chapters/credit
      - file: chapters/generative
  - caption: 실습과 맺음
    numbered: 2
    chapters:
      - file: chapters/audit
      - file: chapters/summary
  - caption: 부록
    chapters:
      - file: chapters/guide
      - file: chapters/teaching
      - file: chapters/glossary
      - file: chapters/references
