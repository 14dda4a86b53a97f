title: 알고리즘 편향과 피드백 루프
author: ''

# false withholds solutions and answer keys from the web book and the class pack.
# A list, such as [feedback, compas], releases only those pages.
show_solutions: true

# Printed on everything. Keep the single quotes; write a quote inside them twice.
course:
  name: ''
  instructor: ''
  term: ''

exclude_patterns: ['.*']
execute:
  # publish/book/execute.py runs the cells, in parallel, and hands myst-nb their outputs.
  execute_notebooks: 'off'
  stderr_output: error
parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, linkify, substitution, tasklist]
latex:
  use_jupyterbook_latex: false
bibtex_bibfiles: [chapters/references.bib]

sphinx:
  local_extensions:
    publish.extension: .
  config:
    extensions: [myst_nb, sphinx_external_toc, sphinx_exercise, sphinxcontrib.bibtex, publish.extension]
    language: ko
    smartquotes: false
    numfig_format: {figure: 그림 %s, table: 표 %s, code-block: 코드 %s, exercise: 연습 %s}
    nb_merge_streams: true
    bibtex_default_style: book
    html_theme: theme
    html_theme_path: [publish]
    html_theme_options: {}
    html_math_renderer: mathml
    html_copy_source: false
    html_use_index: false
    html_permalinks: false
    html_secnumber_suffix: ' '
