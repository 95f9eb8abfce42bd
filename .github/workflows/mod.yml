name: Mod

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  jar:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2 unzip
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Build the jars for Fabric and NeoForge
        run: scripts/package mod
      - name: Build the jar against the game
        run: scripts/env mod/gradlew -p mod build
      - name: Check that both link to the same members
        run: |
          scripts/mod links mod/build/libs/bricktrace-fabric-*.jar >game.txt
          scripts/mod links build/packages/bricktrace-fabric-*.jar | diff game.txt -
      - uses: actions/upload-artifact@v4
        with:
          name: bricktrace
          path: build/packages/bricktrace-*.jar
          if-no-files-found: error
      - name: Run the client game test on lavapipe
        if: github.event_name == 'workflow_dispatch'
        run: |
          apt-get install -y --no-install-recommends xvfb xauth libxcursor1 libxi6 libxrandr2 libxss1 libxtst6
          scripts/env xvfb-run -a mod/gradlew -p mod runClientGameTest
