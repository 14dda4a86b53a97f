# Builds and checks the book as a lecturer would, in a folder with a Korean name.
# This workflow has not run on GitHub yet.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        working-directory: 바탕 화면/통계 수업
    steps:
      - uses: actions/checkout@v6
        with:
          path: 바탕 화면/통계 수업
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py
      - run: python run.py check
      - run: python run.py quiz
