# Runs every check on each pull request, and on main.
name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The checks that need Node alone, on the oldest Node that we support and on the image's.
  quick:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm test
      - run: npm run lint
      - run: npm run typecheck

  all:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # .ci/run expects Debian. The control plane makes namespaces and mounts, which takes the privilege.
      image: node:24-bookworm
      options: --privileged
    env:
      SERVING_STACK_CACHE: /cache
      # The plane reads charts and CRDs from the modules' source, so they are cached with the programs.
      GOMODCACHE: /cache/go-modules
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The upgrade test builds the last release from history.
          fetch-depth: 0
      - name: Let git read a checkout that the runner's user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/cache@v5
        with:
          path: /cache
          key: plane-${{ hashFiles('testkit/plane/tools/**') }}
      - run: .ci/run
