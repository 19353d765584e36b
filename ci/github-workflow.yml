# Copy this file to .github/workflows/, and make `report` the required check. See docs/ci.md.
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

jobs:
  program:
    strategy:
      matrix:
        include:
          # For arm64 rows, add { cpu: arm64, runner: ubuntu-24.04-arm }.
          - { cpu: amd64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo install --locked --path . --root .
      - uses: actions/upload-artifact@v4
        with:
          name: cudatest-${{ matrix.cpu }}
          path: bin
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
      - uses: actions/download-artifact@v5
        with:
          name: cudatest-amd64
          path: bin
      - id: expand
        env:
          WORKFLOW: ${{ github.event_name == 'pull_request' && 'pull_request' || 'nightly' }}
        run: |
          chmod +x bin/cudatest
          mkdir plan
          bin/cudatest matrix "$WORKFLOW" --format json > plan/plan.json
          matrices=$(bin/cudatest matrix "$WORKFLOW" --format github)
          echo "matrices=$matrices" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: plan
          path: plan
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
      - uses: actions/download-artifact@v5
        with:
          name: cudatest-${{ matrix.cpu }}
          path: bin
      - env:
          JOBS: ${{ matrix.jobs }}
        run: |
          chmod +x bin/cudatest
          for job in $JOBS; do
            bin/cudatest build --job "$job" --archive "archives/$job.tar" --json "results/$job.jsonl" ||
              echo "$job ended with exit code $?"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.key }}
          path: archives
          if-no-files-found: ignore
          compression-level: 0
          retention-days: 3
          overwrite: true
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.key }}
          path: results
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
      - run: rm -rf bin archives results
      - uses: actions/download-artifact@v5
        with:
          name: cudatest-${{ matrix.cpu }}
          path: bin
      - uses: actions/download-artifact@v5
        with:
          # As a pattern, it may match nothing.
          pattern: archives-${{ matrix.build }}
          merge-multiple: true
          path: archives
      - env:
          JOBS: ${{ matrix.jobs }}
          DEVICE: ${{ matrix.device }}
        run: |
          chmod +x bin/cudatest
          for pair in $JOBS; do
            job=${pair%:*} archive=archives/${pair#*:}.tar
            if [ -e "$archive" ]; then
              bin/cudatest run --archive "$archive" --job "$job" --device "$DEVICE" --json "results/$job.jsonl" ||
                echo "$job ended with exit code $?"
            fi
          done
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.key }}
          path: results
          if-no-files-found: ignore
          overwrite: true

  report:
    needs: [plan, build, test]
    # A required check that is skipped counts as passed, so this one always runs.
    if: ${{ always() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: cudatest-amd64
          path: bin
      - uses: actions/download-artifact@v5
        with:
          name: plan
          path: plan
      - uses: actions/download-artifact@v5
        with:
          pattern: results-*
          merge-multiple: true
          path: results
      - run: |
          chmod +x bin/cudatest
          mkdir -p results
          bin/cudatest report results --expect plan/plan.json \
            --junit report/junit.xml --html report/report.html --markdown "$GITHUB_STEP_SUMMARY"
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
          if-no-files-found: ignore
          overwrite: true
