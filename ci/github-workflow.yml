# Copy this file to .github/workflows/, set the repository variable CUDATEST_SOURCE, and make `report` the required
# check. See docs/ci.md in cudatest.
name: cudatest

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

# All that the jobs write is under cudatest-ci, apart from the project's own files.
env:
  CUDATEST: cudatest-ci/bin/cudatest

jobs:
  program:
    strategy:
      matrix:
        include:
          # For arm64 rows, add { cpu: arm64, runner: ubuntu-24.04-arm }.
          - { cpu: amd64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/cache@v5
        with:
          path: cudatest-ci
          key: cudatest-program-${{ matrix.cpu }}-${{ vars.CUDATEST_SOURCE }}
      - env:
          CUDATEST_SOURCE: ${{ vars.CUDATEST_SOURCE }}
          # A source that must be compiled then gives a program that also runs on older GPU runners.
          MATURIN_PEP517_ARGS: --zig --compatibility manylinux_2_28
        run: |
          if [ ! -e "$CUDATEST" ]; then
            python3 -m pip install --target cudatest-ci "${CUDATEST_SOURCE:?set it to a wheel or a git URL of cudatest}"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: cudatest-${{ matrix.cpu }}
          path: cudatest-ci/bin
          overwrite: true

  plan:
    needs: program
    runs-on: ubuntu-24.04
    outputs:
      matrices: ${{ steps.expand.outputs.matrices }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: cudatest-amd64
          path: cudatest-ci/bin
      - id: expand
        env:
          WORKFLOW: ${{ github.event_name == 'pull_request' && 'pull_request' || 'nightly' }}
        run: |
          chmod +x "$CUDATEST"
          mkdir cudatest-ci/plan
          "$CUDATEST" matrix "$WORKFLOW" --format json > cudatest-ci/plan/plan.json
          matrices=$("$CUDATEST" matrix "$WORKFLOW" --format github)
          echo "matrices=$matrices" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v6
        with:
          name: plan
          path: cudatest-ci/plan
          overwrite: true

  # Build and test jobs stay green. The report gives the verdict, and names each cause once.
  build:
    name: ${{ matrix.name }}
    needs: plan
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrices).build }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: cudatest-${{ matrix.cpu }}
          path: cudatest-ci/bin
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/cudatest-toolchains
          key: cudatest-toolchains-${{ matrix.tools }}-${{ hashFiles('toolchains.toml', 'cudatest-ci/bin/*') }}
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/cudatest-builds
          key: cudatest-builds-${{ matrix.name }}-${{ github.sha }}
          restore-keys: cudatest-builds-${{ matrix.name }}-
      - env:
          JOBS: ${{ matrix.jobs }}
          CUDATEST_HOME: ${{ runner.temp }}/cudatest-toolchains
          CUDATEST_CACHE_DIR: ${{ runner.temp }}/cudatest-builds
        run: |
          chmod +x "$CUDATEST"
          for job in $JOBS; do
            "$CUDATEST" build --job "$job" --archive "cudatest-ci/archives/$job.tar" \
              --json "cudatest-ci/results/$job.jsonl" || echo "$job ended with exit code $?"
          done
      - uses: actions/upload-artifact@v6
        with:
          name: archives-${{ matrix.key }}
          path: cudatest-ci/archives
          if-no-files-found: ignore
          compression-level: 0
          retention-days: 3
          overwrite: true
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: results-${{ matrix.key }}
          path: cudatest-ci/results
          if-no-files-found: ignore
          overwrite: true

  test:
    name: ${{ matrix.name }}
    needs: [plan, build]
    # One lost build must not hold back the tests of the others.
    if: ${{ !cancelled() && needs.plan.result == 'success' && fromJSON(needs.plan.outputs.matrices).test.include[0] }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrices).test }}
    runs-on: ${{ matrix.runner }}
    steps:
      # A self-hosted runner keeps the files of its last job.
      - run: rm -rf cudatest-ci
      # For the matrix file and for a row's wrapper. The tests themselves come from the archive.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: cudatest-${{ matrix.cpu }}
          path: cudatest-ci/bin
      - uses: actions/download-artifact@v7
        with:
          # As a pattern, it may match nothing.
          pattern: archives-${{ matrix.build }}
          merge-multiple: true
          path: cudatest-ci/archives
      - env:
          JOBS: ${{ matrix.jobs }}
          DEVICE: ${{ matrix.device }}
        run: |
          chmod +x "$CUDATEST"
          for pair in $JOBS; do
            job=${pair%:*} archive=cudatest-ci/archives/${pair#*:}.tar
            if [ -e "$archive" ]; then
              "$CUDATEST" run --archive "$archive" --job "$job" --device "$DEVICE" \
                --json "cudatest-ci/results/$job.jsonl" || echo "$job ended with exit code $?"
            fi
          done
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: results-${{ matrix.key }}
          path: cudatest-ci/results
          if-no-files-found: ignore
          overwrite: true

  report:
    needs: [plan, build, test]
    # A required check that is skipped counts as passed, so this one always runs.
    if: ${{ always() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: cudatest-amd64
          path: cudatest-ci/bin
      - uses: actions/download-artifact@v7
        with:
          name: plan
          path: cudatest-ci/plan
      - uses: actions/download-artifact@v7
        with:
          pattern: results-*
          merge-multiple: true
          path: cudatest-ci/results
      - run: |
          chmod +x "$CUDATEST"
          mkdir -p cudatest-ci/results
          "$CUDATEST" report cudatest-ci/results --expect cudatest-ci/plan/plan.json --markdown "$GITHUB_STEP_SUMMARY" \
            --junit cudatest-ci/report/junit.xml --html cudatest-ci/report/report.html
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: cudatest-ci/report
          if-no-files-found: ignore
          overwrite: true
