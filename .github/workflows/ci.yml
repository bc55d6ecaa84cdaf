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

defaults:
  run:
    shell: bash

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

  # The groups that need no display, on each desktop and each engine that the manifest promises.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        godot: ["4.4.1", "4.5.1", "4.6.3"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      SIGHTLINE_GODOT: ${{ matrix.godot }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
        with:
          shared-key: ${{ matrix.os }}
      - run: cargo xtask test --only rust --only logic --only physics --only timing --only package

  package:
    runs-on: ubuntu-24.04
    # The arm64 engine that the checks run is Debian's.
    container: rust:1.95.0-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv qemu-user wine wine64
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - uses: nttld/setup-ndk@v1
        id: ndk
        with:
          ndk-version: r28b
          add-to-path: false
      - run: cargo xtask package --all --target android-arm64
        env:
          ANDROID_NDK_HOME: ${{ steps.ndk.outputs.ndk-path }}
      - run: cargo xtask check-package
      - uses: actions/upload-artifact@v4
        with:
          name: sightline
          path: target/dist/*.zip
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, native, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: sightline
      # The zip is named after the version, so a tag of another version fails here.
      - run: |
          version=${GITHUB_REF_NAME#v}
          awk -v heading="## $version" '/^## / { inside = $0 == heading; next } inside' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" "sightline-$version.zip" --title "Sightline $version" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
