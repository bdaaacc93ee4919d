name: Publish the book

# Only a release is published, because its notebooks install the helper from the release's tag.
on:
  push:
    tags: ["v*"]

concurrency:
  group: pages

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make .venv/with-book
      - name: The tag is the version in pyproject.toml
        run: test "v$(.venv/bin/tnull --version)" = "$GITHUB_REF_NAME"
      # Without --all-tables, a dataset with no known licence has no table of nodes in the site.
      - run: make book ARGS=--all
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/_sources/notebooks/*.ipynb

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # Colab opens a notebook from a branch and not from a web site, so the chapters' buttons lead here.
  colab:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
          path: _build/colab
      - run: pipx run ghp-import --branch colab --no-history --push --force _build/colab
