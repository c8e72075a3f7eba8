title: Is It Any Good?
author: the evalcore maintainers
copyright: "2027"
logo: booksite/static/icon.svg
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, booksite, docs, evalcore, tests, README.md, CHANGELOG.md]

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: error

html:
  favicon: booksite/static/icon.svg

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
      - sphinx_book_theme
      - sphinx_comments
      - sphinx.ext.autodoc
      - booksite
    templates_path: [booksite/templates]
    html_math_renderer: mathml
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_execution_show_tb: true
    default_role: literal
    add_module_names: false
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    html_use_index: false
    html_domain_indices: false
    toc_object_entries: false
    html_context:
      default_mode: auto
    html_theme_options:
      logo:
        text: Is It Any Good?
      use_fullscreen_button: false
      back_to_top_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
