name: Set up cudatest
description: Puts cudatest on PATH, and keeps its toolchains and its builds from one run to the next.

inputs:
  source:
    description: >-
      Where pip takes cudatest from: a wheel's path or URL, or git+URL@COMMIT. It is installed once for each value.
      The default is this action's own source, which takes Rust and a few minutes whenever it changes.
    default: ""
  cache-key:
    description: Keeps the caches of jobs apart. Give each entry of a matrix its own.
    default: ${{ github.job }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      env:
        SOURCE: ${{ inputs.source || github.action_path }}
      run: |
        # A file or a folder is known by its content, and a URL by its text.
        if [ -e "$SOURCE" ]; then
          hash=$(find "$SOURCE" -name .git -prune -o -type f -exec sha256sum {} + | sort | sha256sum)
        else
          hash=$(sha256sum <<< "$SOURCE")
        fi
        echo "hash=${hash%% *}" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/cudatest/program/bin" >> "$GITHUB_PATH"
        echo "CUDATEST_HOME=$RUNNER_TEMP/cudatest/toolchains" >> "$GITHUB_ENV"
        echo "CUDATEST_CACHE_DIR=$RUNNER_TEMP/cudatest/builds" >> "$GITHUB_ENV"
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/cudatest/program
        key: cudatest-program-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - shell: bash
      env:
        SOURCE: ${{ inputs.source || github.action_path }}
        # A source that must be compiled then gives a program that also runs on older systems.
        MATURIN_PEP517_ARGS: --zig --compatibility manylinux_2_28
      run: |
        if [ ! -x "$RUNNER_TEMP/cudatest/program/bin/cudatest" ]; then
          python3 -m pip install --target "$RUNNER_TEMP/cudatest/program" "$SOURCE"
        fi
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/cudatest/toolchains
        key: cudatest-toolchains-${{ runner.arch }}-${{ inputs.cache-key }}-${{ steps.source.outputs.hash }}-${{ hashFiles('toolchains.toml', '.github/workflows/*') }}
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/cudatest/builds
        key: cudatest-builds-${{ runner.arch }}-${{ inputs.cache-key }}-${{ github.sha }}
        restore-keys: cudatest-builds-${{ runner.arch }}-${{ inputs.cache-key }}-
