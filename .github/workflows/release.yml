name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          # musl's runs on any Linux, but glibc's carries far more visitors. A binary needs a glibc
          # as new as the one that it was built with, so these are built on an old Debian.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bullseye" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1-bullseye" }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add "$TARGET"
      # The server's cryptography is partly in C.
      - if: endsWith(matrix.target, '-musl')
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          echo CC=musl-gcc >> "$GITHUB_ENV"
      - run: TAG="$GITHUB_REF_NAME" bash .ci/pack
      - name: Check that it needs no newer glibc than Ubuntu 22.04 has
        if: matrix.container
        run: |
          needed=$(grep -aoE 'GLIBC_2\.[0-9]+' "target/$TARGET/dist/battleship" | cut -d. -f2 | sort -n | tail -1)
          test "$needed" -le 35
      - name: Check that the C runtime is linked in
        if: runner.os == 'Windows'
        run: |
          imports=$(grep -aic vcruntime140.dll "target/$TARGET/dist/battleship.exe" || true)
          test "$imports" = 0
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: target/archives/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./battleship-*
        env:
          GH_TOKEN: ${{ github.token }}
