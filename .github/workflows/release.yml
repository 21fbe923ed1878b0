# Pushing a tag such as v0.2.0 builds the wheels, tests them on real machines, and makes a release
# that holds them. Started by hand, this does everything but the release.
#
# It has never been run: only actionlint has checked it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux-and-windows-wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba/micromamba
          init-shell: none
      - run: PATH="$RUNNER_TEMP/micromamba:$PATH" .ci/wheels
      - uses: actions/upload-artifact@v4
        with:
          name: dist-linux-and-windows
          path: dist/

  macos-wheels:
    strategy:
      matrix:
        machine: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.machine }}
    env:
      # The standard library has std::atomic::wait from this release.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install abi3audit build
      # This Python is for both processors, and the wheel is for one.
      - run: ARCHFLAGS="-arch $(uname -m)" python -m build --wheel
      - run: abi3audit --strict --summary dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.machine }}
          path: dist/

  test-wheels:
    needs: [linux-and-windows-wheels, macos-wheels]
    strategy:
      fail-fast: false
      matrix:
        machine: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
        python: ["3.12", "3.x"]
        include:
          - machine: windows-2025
            tests: "@.ci/windows-tests.txt"
    runs-on: ${{ matrix.machine }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      # Without --no-index, pip could take the unrelated package of this name on PyPI.
      - name: Choose this machine's wheel
        run: pip download --no-index --no-deps --only-binary ":all:" -f dist -d chosen hashlife
      - run: pip install chosen/*.whl
      - run: python .ci/main_jobs.py
      - run: pip install "$(echo chosen/*.whl)[test,gui]"
      - run: pytest ${{ matrix.tests }}

  test-source-installs:
    needs: linux-and-windows-wheels
    strategy:
      fail-fast: false
      matrix:
        machine: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.x"]
        include:
          - machine: windows-2025
            tests: "@.ci/windows-tests.txt"
    runs-on: ${{ matrix.machine }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v5
        with:
          name: dist-linux-and-windows
          path: dist
      - run: pip install "$(echo dist/*.tar.gz)[test,gui]"
      - run: python .ci/main_jobs.py
      - run: pytest ${{ matrix.tests }}

  test-lowest-versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv pip install --system --resolution lowest-direct --requirement pyproject.toml
          --extra test --extra gui --extra notebook --extra cluster
      - run: pip install --no-deps .
      - run: pytest

  release:
    if: github.event_name == 'push'
    needs: [test-wheels, test-source-installs, test-lowest-versions]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Check that the tag is the package's version
        run: test -f "dist/hashlife-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
