name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      # The container step builds and runs an image of its own.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v6
        with:
          # The Python step installs from this clone, which pip cannot do from a shallow one.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: Allow the namespaces that the judge's sandbox needs
        run: echo 0 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns
      - run: git config --global --add safe.directory '*'
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: check
    strategy:
      matrix:
        # Files that are built on Ubuntu 24.04 itself may need a newer C library than Debian 12 has.
        include:
          - { os: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { os: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { os: macos-26 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - if: matrix.container
        run: apt-get update && apt-get install -y --no-install-recommends python3-venv
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash .ci/release/binary.sh
      - run: bash .ci/release/wheel.sh
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist

  image:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/release/image.sh
      - uses: actions/upload-artifact@v7
        with:
          name: image
          path: target/dist

  publish:
    needs: [build, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - run: bash .ci/release/publish.sh
        env:
          GH_TOKEN: ${{ github.token }}
