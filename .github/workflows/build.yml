name: Build

on:
  pull_request:
  push:
    branches: [main]
    tags: ['v*']

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  checks:
    name: Every check, with real hosts
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The runner has Chromium and PowerShell. Ubuntu keeps user namespaces from bubblewrap unless told otherwise.
      - name: Install the sandbox and the tools that the tests run
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq bubblewrap fonts-noto-cjk python3-venv ripgrep
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test

  addon:
    name: Addon for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, image: bookworm-slim }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, image: bookworm-slim }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, image: alpine }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, image: alpine }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    env:
      TARGET: ${{ matrix.target }}
      IMAGE: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - name: Install the linker for Linux
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: npm ci --ignore-scripts
      - run: node scripts/build.mjs --target "$TARGET"

      - name: Test the addon on Node 22 and 24, in containers
        if: runner.os == 'Linux'
        run: |
          for version in 22 24; do
            docker run --rm --volume "$PWD:/project" --workdir /project "node:$version-$IMAGE" node --test tests/package/addon.test.mjs
          done
      - name: Test the addon on Node 24
        if: runner.os != 'Linux'
        run: node --test tests/package/addon.test.mjs
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        if: runner.os != 'Linux'
        with:
          node-version: 22
      - name: Test the addon on Node 22
        if: runner.os != 'Linux'
        run: node --test tests/package/addon.test.mjs
      # On Linux the job `checks` runs these.
      - name: Test the core
        if: runner.os != 'Linux'
        run: cargo test --locked

      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7
        with:
          name: addon-${{ matrix.target }}
          path: dist/*.node
          if-no-files-found: error

  pack:
    name: Pack the release
    needs: addon
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 24
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: addon-*
          merge-multiple: true
          path: .cache/addons
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: npm ci --ignore-scripts
      # The loader is generated from a compiled addon. This one is not packed.
      - run: node scripts/build.mjs --debug
      # npm checks a package's provenance against this field.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: node scripts/pack-release.mjs .cache/addons release
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7
        with:
          name: release
          path: release
          if-no-files-found: error

  publish:
    name: Publish to npm
    if: github.ref_type == 'tag'
    needs: [checks, pack]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 24
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: release
      # The addons go first, so that the plugin never names a package that is not there.
      - name: Publish, as a trusted publisher
        run: |
          for package in ./npm/platforms/*.tgz ./npm/*.tgz; do
            npm publish "$package" --access public --provenance
          done
