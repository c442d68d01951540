# The logic is in the scripts of .ci/, which run on any Debian machine too.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        script: ${{ fromJSON(github.ref_type == 'tag' && '["run", "release"]' || '["run"]') }}
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      # Some tests wait for orphaned processes to go, so something must reap them.
      options: --init
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # In a container, the checkout belongs to another user.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update -qq && apt-get install -y -qq python3-venv python3-dev
      - run: .ci/${{ matrix.script }}
      - if: matrix.script == 'release'
        uses: actions/upload-artifact@v4
        with:
          name: main
          path: |
            target/dist/mylly-*
            target/dist/SHA256SUMS

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: cargo +stable test --locked --no-fail-fast

  # The archive for Windows is built on Linux, so this is its first run on the real thing.
  try-on-windows:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: windows-2025
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: main
      - run: 7z e mylly-*-windows-x86_64.zip '*/mylly.exe'
      - run: ./mylly.exe bench && ./mylly.exe check -- ./mylly.exe

  build-on-macos:
    if: github.ref_type == 'tag'
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95.0 && rustup default 1.95.0
      - run: pip install -r .ci/dist/requirements.txt
      - run: .ci/dist/build.py aarch64-apple-darwin
      - run: tar -xf target/dist/*.tar.gz --strip-components 1 -C target && target/mylly check -- target/mylly
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist

  publish:
    needs: [test, try-on-windows, build-on-macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: target/artifacts
      - run: .ci/publish "$GITHUB_REF_NAME" target/artifacts/*
        env:
          GH_TOKEN: ${{ github.token }}
