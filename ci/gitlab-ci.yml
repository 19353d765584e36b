# Include this file from .gitlab-ci.yml, and set the variable CUDATEST_SOURCE. See docs/ci.md in cudatest.
# It adds two jobs and sets nothing else. The matrix runs in a child pipeline.

# Redefine this in your own file to give both jobs another stage, or rules.
.cudatest:
  stage: test

cudatest-plan:
  extends: .cudatest
  image: python:3.13
  needs: []
  inherit:
    default: false
  interruptible: true
  variables:
    # A source that must be compiled then gives a program that also runs on older systems.
    MATURIN_PEP517_ARGS: --zig --compatibility manylinux_2_28
  cache:
    key: cudatest-program-amd64
    paths: [.cudatest/program]
  script:
    - |
      if [ "$(cat .cudatest/program/source 2>/dev/null)" != "${CUDATEST_SOURCE:?set it to a wheel or a git URL of cudatest}" ]; then
        rm -rf .cudatest/program
        python3 -m pip install --target .cudatest/program "$CUDATEST_SOURCE"
        echo "$CUDATEST_SOURCE" > .cudatest/program/source
      fi
    - if [ "$CI_PIPELINE_SOURCE" = schedule ]; then workflow=nightly; else workflow=pull_request; fi
    - .cudatest/program/bin/cudatest matrix "${CUDATEST_WORKFLOW:-$workflow}" --format gitlab > .cudatest/pipeline.yml
  artifacts:
    paths: [.cudatest/pipeline.yml]

cudatest:
  extends: .cudatest
  needs: [cudatest-plan]
  inherit:
    default: false
  trigger:
    strategy: depend
    forward:
      pipeline_variables: true
    include:
      - artifact: .cudatest/pipeline.yml
        job: cudatest-plan
