title: Is It Any Good?
author: the evalcore maintainers
copyright: "2027"
editions: [en, zh]  # [en] or [zh] builds that one alone. The first is at the top of the site.
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, booksite, docs, evalcore, notebooks, tests, README.md, CHANGELOG.md]

execute:
  execute_notebooks: force
  timeout: 300

parse:
  myst_enable_extensions: [amsmath, colon_fence, dollarmath, html_image, linkify, substitution, tasklist]

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    booksite: .
  extra_extensions: [sphinx.ext.autodoc]
  recursive_update: true
  config:
    suppress_warnings: [myst.domains, myst.header, misc.highlighting_failure]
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
