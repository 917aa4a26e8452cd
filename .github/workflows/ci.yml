name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # The public API is compared with a released commit.
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/bin/cargo-semver-checks
            ~/.cargo/registry
            target
          key: cargo-${{ hashFiles('Cargo.lock') }}
      # A newer clippy would bring new warnings to unchanged code.
      - run: rustup toolchain install 1.95 --profile minimal -c clippy -c rustfmt && rustup default 1.95
      # It installs whatever the runner lacks.
      - run: .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      # On the runner's own engine, with the official images.
      - run: tests/image
