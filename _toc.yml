format: jb-book
root: chapters/index
parts:
  - caption: 본문
    numbered: 2
    chapters:
      - file: chapters/primer
      - file: chapters/feedback
      - file: chapters/compas
      - file: chapters/proxy
      - file: chapters/obermeyer
      - file: chapters/subgroup
      - file: chapters/audit
      - file: chapters/summary
  - caption: 부록
    chapters:
      - file: chapters/guide
      - file: chapters/glossary
      - file: chapters/references
