name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Fixed, so that a new Clippy lint does not fail an unrelated change.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/sightline
          key: godot-${{ runner.os }}-${{ hashFiles('rust/xtask/src/godot/official.rs') }}
      - run: bash .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, because the library needs a glibc as new as the one that built it.
          - os: ubuntu-22.04
          - os: windows-latest
          - os: macos-latest
            targets: --target aarch64-apple-darwin,x86_64-apple-darwin
            options: --universal
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.os }}
      - run: cargo xtask test --only rust --only logic --only physics
      - run: cargo xtask package ${{ matrix.options }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.os }}
          path: target/dist/*.zip
          if-no-files-found: error
          retention-days: 1

  package:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: target/parts
      - run: cargo xtask package --no-build --merge target/parts/*/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: sightline
          path: target/dist/*.zip
          if-no-files-found: error
