# Checked with actionlint. It has not run yet.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  # The README's test command. Tests that need the corpus, Wine or QEMU skip.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool openbox x11-xkb-utils x11-utils xterm ffmpeg \
            libegl1 libgles2 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - if: runner.os != 'Windows'
        run: python3 -m venv .tools && .tools/bin/pip install -q uv && .tools/bin/uv run pytest
      - if: runner.os == 'Windows'
        shell: powershell
        run: py -m venv .tools; .\.tools\Scripts\pip install -q uv; .\.tools\Scripts\uv run pytest

  # The linters, and the installer: built, and tried under Wine.
  installer:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: |
          # Git and Wine refuse folders that belong to another user.
          chown -R root "$PWD" "$HOME"
          .ci/run tests/install
      - run: .tools/bin/uv run python -m installer
      - uses: actions/upload-artifact@v4
        with:
          name: jutsud-setup
          path: dist/jutsud-setup.exe

  installer-on-windows:
    needs: installer
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: jutsud-setup
      - shell: powershell
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\jutsud"
          Start-Process .\jutsud-setup.exe /S -Wait
          $said = & "$folder\jutsud.cmd" demo --json
          if (-not ($said -match 'fireball')) { throw 'The demo cast nothing.' }
          Start-Process "$folder\uninstall-jutsud.exe" /S -Wait
          if (Test-Path "$folder\jutsud-runtime") { throw 'Files are left.' }

  release:
    if: github.event_name == 'release'
    needs: installer-on-windows
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: jutsud-setup
      - run: gh release upload "$TAG" jutsud-setup.exe --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
