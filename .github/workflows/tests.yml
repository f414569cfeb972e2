name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.14", "3.15"]  # on 3.15, pip has to compile ada-url
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Run the README's first commands
        shell: bash
        run: |
          python -m pip install .
          python -m sitewalk demo
      - name: Give macOS the loopback addresses that stand for other hosts
        if: runner.os == 'macOS'
        run: |
          for address in 127.0.0.{2..20} 127.0.1.{1..30} 127.0.2.{1..80}; do
            sudo ifconfig lo0 alias "$address"
          done
      - name: Install the programs that some tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends nginx-light tinyproxy-bin graphviz
      - run: python -m pip install ".[test]"
      # The public test sets are not in this repository, and without them their tests fail.
      - run: python -m pytest --numprocesses auto --dist worksteal -m "not test_set"
        env:
          PYTHONUTF8: "1"
          SITEWALK_NO_SANDBOX: "1"  # Ubuntu's AppArmor forbids what Chromium's sandbox needs

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make lint wheels

  docker:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: docker build --build-arg BROWSER=yes --tag sitewalk .
      - run: docker run --rm --network none sitewalk sitewalk demo
      - name: Find a word that only a script writes
        run: |
          mkdir site
          echo '<script>document.write("Wal" + "rus")</script>' > site/index.html
          docker run --rm --network none --volume "$PWD/site:/site:ro" sitewalk sitewalk find /site Walrus --render
