title: Randomizing Growing Networks
author: the tnull-lite authors
copyright: ""

# The one place for the repository's address, such as https://github.com/OWNER/NAME.
# With it, notebooks get Binder and Colab buttons, and their copies install the helper from it.
repository:
  url: ""
  branch: main

only_build_toc_files: true
exclude_patterns: [.*, benchmarks, data, dist, results, tests, tnull_lite]

# For plain `jupyter-book build .`. `tnull build` runs the notebooks itself, with papermill.
execute:
  execute_notebooks: force
  run_in_temp: true
  raise_on_error: true
  timeout: -1
  stderr_output: remove

parse:
  # No linkify and no substitution: a title from a user's file must stay as it was typed.
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/icon.svg
  extra_footer: The text is under CC BY 4.0, and the code under the MIT licence.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: book.tex

sphinx:
  recursive_update: true
  config:
    # Jupyter Book's own list, less Thebe, which is unused here and throws in the browser.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx.ext.autodoc
      - sphinx.ext.autosummary
      - sphinx.ext.napoleon
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx-mathjax-offline
      - tnull_lite.commands.manual
      - tnull_lite.publish.extension
    autodoc_member_order: bysource
    autodoc_typehints: none
    autosummary_generate: false
    copybutton_exclude: .linenos, .gp, .go
    default_role: py:obj
    html_css_files: [book.css, case.css]
    html_domain_indices: false
    html_js_files: [book.js]
    html_show_copyright: false
    html_static_path: [book/_static]
    html_theme_options:
      navbar_persistent: []  # or a second, hidden header takes over the button of the phone menu
    html_use_index: false
    latex_elements:
      papersize: a4paper
      extraclassoptions: oneside
      fncychap: ""
      fvset: \fvset{fontsize=\footnotesize}
      tableofcontents: \renewcommand{\contentsname}{Contents}\setcounter{tocdepth}{0}\sphinxtableofcontents
      makeindex: ""
      printindex: ""
      # Only the serif font has the signs of the verdicts, and not in bold.
      preamble: |
        \usepackage{newunicodechar}
        \newunicodechar{✓}{{\normalfont ✓}}
        \newunicodechar{✗}{{\normalfont ✗}}
        \newunicodechar{≈}{{\normalfont ≈}}
        \newunicodechar{≤}{{\normalfont ≤}}
        \newunicodechar{∅}{{\normalfont ∅}}
    myst_heading_anchors: 4
    napoleon_custom_sections: [[Attributes, params_style]]  # so that names may share an entry
    napoleon_google_docstring: false
    napoleon_use_rtype: false
    nb_code_prompt_hide: Hide the code
    nb_code_prompt_show: Show the code
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_render_plugin: tnull
    numfig: false
    project: Randomizing Growing Networks
    smartquotes: false
