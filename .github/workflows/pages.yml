name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Students can open notebooks in Colab only from a public repository: this one, or one named
  # in the variable COLAB_REPOSITORY and written to with the secret COLAB_TOKEN.
  NOTEBOOKS: ${{ vars.COLAB_REPOSITORY || (!github.event.repository.private && github.repository) || '' }}

jobs:
  build:
    permissions:
      contents: read
      pages: read
    runs-on: ubuntu-24.04 # comes with Google Chrome, which the browser tests use
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test
      - id: pages
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v6
      - run: make
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          COLAB_REPOSITORY: ${{ env.NOTEBOOKS }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  notebooks:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    concurrency: notebooks
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: github-pages
      - name: Push the site's student notebooks, with no history
        if: env.NOTEBOOKS
        env:
          REMOTE: https://x-access-token:${{ secrets.COLAB_TOKEN || github.token }}@github.com/${{ env.NOTEBOOKS }}
        run: |
          mkdir site && tar -xf artifact.tar -C site && cd site/downloads
          git init --quiet --initial-branch=colab-notebooks
          git add -- *.ipynb
          git -c user.name=github-actions -c user.email=github-actions@github.com commit --quiet -m "Student notebooks"
          git push --force "$REMOTE" colab-notebooks
