name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache
          key: linux-${{ github.sha }}
          restore-keys: linux-
      - name: Build, test and lint
        run: .ci/run
      - name: Package
        run: installers/bootstrap.sh package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          if-no-files-found: error
          path: |
            build/release/packages/*.deb
            build/release/packages/*.tar.gz

  windows:
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Build and test
        run: installers/bootstrap.ps1 test
      - name: Package
        run: installers/bootstrap.ps1 package
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          if-no-files-found: error
          path: |
            build/release/packages/*.exe
            build/release/packages/*.zip
