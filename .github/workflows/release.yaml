# A tag such as v0.3.0 publishes both packages, for amd64 and arm64, under the repository owner's ghcr.io.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read
  packages: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24

      - name: Check the tag against package.json, which --version reports
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: npm ci
      - run: npm test

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build the pinned crossplane CLI
        run: |
          SERVING_STACK_CACHE=$RUNNER_TEMP/tools testkit/plane/tools/install.sh crossplane
          echo "$RUNNER_TEMP/tools/bin" >>"$GITHUB_PATH"

      # The image's last stage runs no command, so arm64 needs no emulator.
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      - name: Build and push
        run: npm run package -- --repository "ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" --tag "$GITHUB_REF_NAME" --push
