# Verifies a crate in four shards, and merges their reports. Copy it to .github/workflows/cupel.yml,
# and set the repository's variable CUPEL_DEB to the address of a package from `make dist`.
name: cupel
on: [push, pull_request]

permissions:
  contents: read

env:
  CUPEL_DEB: ${{ vars.CUPEL_DEB }}

jobs:
  verify:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - name: Install Cupel
        run: curl -fsSL -o /tmp/cupel.deb "$CUPEL_DEB" && sudo apt-get install -y /tmp/cupel.deb
      - uses: actions/cache@v4
        with:
          path: ~/.cache/cupel
          key: cupel-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: cupel-${{ matrix.shard }}-
      - name: Verify
        # The verdict is the merge's to give. Only bad input fails a shard.
        run: cargo cupel --shard ${{ matrix.shard }}/4 --coverage --json > shard-${{ matrix.shard }}.json || test $? -ne 2
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - name: Install Cupel
        run: curl -fsSL -o /tmp/cupel.deb "$CUPEL_DEB" && sudo apt-get install -y /tmp/cupel.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: cupel merge shard-*.json --report report --junit report/junit.xml --sarif report/cupel.sarif --lcov report/lcov.info
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() && hashFiles('report/cupel.sarif') != '' }}
        with:
          sarif_file: report/cupel.sarif
