format: jb-book
root: chapters/0-start
defaults:
  titlesonly: false
parts:
  - caption: Chapters
    chapters:
      - file: chapters/1-three-way-split
      - file: chapters/2-four-outcomes
      - file: chapters/3-when-accuracy-lies
      - file: chapters/4-cross-validation
      - file: chapters/5-regression-metrics
  - caption: Going further
    chapters:
      - file: chapters/6-every-threshold
      - file: chapters/7-luck
  - caption: Take it with you
    chapters:
      - file: chapters/your-own-model
      - file: chapters/check
  - caption: Reference
    chapters:
      - file: chapters/which-metric
      - file: chapters/glossary
      - file: chapters/api
      - file: chapters/data
  - caption: For teachers
    chapters:
      - file: chapters/teaching
      - file: chapters/make-it-your-own
      - file: chapters/write-a-lab
