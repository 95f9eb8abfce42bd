name: Mod

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  jar:
    # Debian 12 sets the oldest C library that the Linux build runs on.
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2 unzip
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: 9.8.2
      - name: Build the Linux and Windows libraries
        run: scripts/mod natives
      - name: Build the jar against the game
        run: scripts/env gradle -p mod build
      - uses: actions/upload-artifact@v4
        with:
          name: bricktrace
          path: mod/build/libs/bricktrace-*.jar
          if-no-files-found: error
      - name: Run the client game test on lavapipe
        if: github.event_name == 'workflow_dispatch'
        run: |
          apt-get install -y --no-install-recommends xvfb xauth libxcursor1 libxi6 libxrandr2 libxss1 libxtst6
          scripts/env xvfb-run -a gradle -p mod runClientGameTest
