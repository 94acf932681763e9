site_name: reference_sgb
site_description: Stochastic gradient boosting in pure Python, written to be read.
hooks:
  - docs/tooling/hooks.py
exclude_docs: |
  /tooling/
  /browser/
  /node_modules/
  /*.json
  /*.py
  __pycache__/
validation:
  omitted_files: warn
  anchors: warn

theme:
  name: material
  font: false
  icon:
    logo: material/stairs-up
  features: [navigation.sections, navigation.footer, toc.integrate, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra_css: [css/site.css, css/apps.css]
extra_javascript:
  - { path: js/main.js, type: module }

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 2 }

plugins:
  - search
  - markdown-exec
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            members_order: source
            show_root_heading: true
            show_root_full_path: false
            show_source: true
            filters: ["!^_"]
            docstring_section_style: list
            docstring_options: { warn_missing_types: false, warn_unknown_params: false }

nav:
  - Home: index.md
  - The method:
      - chapters/trees.md
      - chapters/gradient-descent.md
      - chapters/shrinkage.md
      - chapters/interactions.md
      - chapters/subsampling.md
      - chapters/early-stopping.md
      - chapters/choosing-settings.md
  - Other targets and features:
      - chapters/losses.md
      - chapters/classification.md
      - chapters/counts.md
      - chapters/categories.md
      - chapters/relatives.md
  - Modern boosting:
      - chapters/newton.md
      - chapters/column-sampling.md
      - chapters/bins.md
      - chapters/constraints.md
  - In practice:
      - chapters/reading-a-model.md
      - chapters/pricing.md
  - glossary.md
  - Try it:
      - practice.md
      - playground.md
      - debugger.md
      - step-through.md
  - Use it:
      - guide/python.md
      - guide/csv.md
      - guide/fit.md
      - guide/commands.md
      - guide/model-files.md
      - guide/scikit-learn.md
      - guide/gbm.md
      - guide/xgboost-lightgbm.md
      - guide/other-libraries.md
  - Check it:
      - ledger.md
      - differences.md
      - oracle.md
      - speed.md
      - contributing.md
  - Reference:
      - reference/estimators.md
      - reference/method.md
      - reference/losses.md
      - reference/fast.md
      - reference/theory.md
      - reference/studies.md
      - reference/tools.md
      - reference/practice.md
