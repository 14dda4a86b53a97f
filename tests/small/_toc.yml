format: jb-book
root: chapters/index
parts:
  - caption: 본문
    numbered: 2
    chapters:
      - file: chapters/sample
      - file: chapters/guide
      - file: chapters/glossary
      - file: chapters/references
