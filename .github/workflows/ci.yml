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
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v6
        with:
          path: ~/.cache/sightline
          key: godot-${{ runner.os }}-${{ hashFiles('rust/xtask/src/godot/official.rs') }}
      # On Debian, xtask fetches these itself.
      - run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends xvfb mesa-vulkan-drivers libgl1-mesa-dri fonts-noto-cjk fonts-noto-core
      - run: bash .ci/run

  # The groups that need no display, on each desktop and each engine that the manifest promises.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        godot: ["4.4.1", "4.5.1", "4.6.3", "4.7.2"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      SIGHTLINE_GODOT: ${{ matrix.godot }}
    steps:
      - uses: actions/checkout@v7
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
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv qemu-user wine wine64
      - uses: emscripten-core/setup-emsdk@v16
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
      - uses: actions/upload-artifact@v7
        with:
          name: sightline
          path: target/dist/*.zip
          if-no-files-found: error

  demo:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: emscripten-core/setup-emsdk@v16
        with:
          version: 4.0.9
      - run: cargo xtask demo --web --no-serve
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web-demo
      - uses: actions/deploy-pages@v5
        id: pages

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, native, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: sightline
      # The zip is named after the version, so a tag of another version fails here.
      - run: |
          version=${GITHUB_REF_NAME#v}
          awk -v heading="## $version" '/^## / { inside = $0 == heading; next } inside' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" "sightline-$version.zip" --title "Sightline $version" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
