# The manual as a site. `mkdocs serve` shows it, and `mkdocs build --strict` writes it.
site_name: hashlife
site_description: "Conway's Life and its relatives: exact, fast and easy to script"
site_dir: build/site
exclude_docs: |
  *.py
  __pycache__/

theme:
  name: material
  font: false # so that the pages fetch nothing from elsewhere
  icon:
    logo: material/grid
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
extra_css: [site.css]

markdown_extensions:
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 4

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Guides:
      - first-lesson.md
      - guides/giant-patterns.md
      - guides/convert-a-collection.md
      - guides/methuselahs.md
      - guides/build-with-gliders.md
      - guides/arrays-and-notebooks.md
      - guides/run-ants.md
  - Reference:
      - Commands: reference/commands.md
      - Python: reference/python.md
      - reference/input-and-output.md
      - reference/checkpoints.md
      - reference/formats.md
      - reference/collections.md
      - reference/library.md
      - reference/rules.md
      - reference/rule-tables.md
      - reference/ants.md
      - reference/lifespans.md
      - reference/search.md
      - reference/records.md
      - reference/find-and-replace.md
      - reference/pictures.md
      - reference/gui.md
      - reference/limits.md
      - reference/windows.md
  - How it works:
      - proofs.md
      - architecture.md
      - performance.md
