title: Is It Any Good?
author: the evalcore maintainers
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, booksite, docs, evalcore, notebooks, tests, README.md, CHANGELOG.md]

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: error

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    booksite: .
  recursive_update: true
  config:
    # Jupyter Book's own list, less the add-ons that the book does not use.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinx_comments
      - sphinx.ext.autodoc
      - booksite
    html_theme: book
    html_copy_source: false
    html_permalinks_icon: "#"
    html_math_renderer: mathml
    myst_heading_anchors: 3
    nb_execution_show_tb: true
    default_role: literal
    add_module_names: false
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    html_use_index: false
    html_domain_indices: false
    toc_object_entries: false
