# Include this file from .gitlab-ci.yml. See docs/ci.md.
stages: [program, plan, build, test, report]

default:
  image: rust:1.95
  interruptible: true

variables:
  WORKFLOW: pull_request

workflow:
  auto_cancel:
    on_new_commit: interruptible
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "schedule"
      variables:
        WORKFLOW: nightly

program:
  stage: program
  script:
    - cargo install --locked --path . --root .
  artifacts:
    paths: [bin]

plan:
  stage: plan
  before_script:
    - apt-get update && apt-get install -y jq
  script:
    - mkdir plan
    - bin/cudatest matrix "$WORKFLOW" --format json > plan/plan.json
    - jq -r '.jobs[] | select(.job == "build") | .id' plan/plan.json > plan/builds
    - jq -r '.jobs[] | select(.job == "test") | "\(.gpu) \(.device) \(.id) \(.needs)"' plan/plan.json > plan/tests
  artifacts:
    paths: [plan]

# Build and test jobs stay green. The report gives the verdict, and names each cause once.
build:
  stage: build
  parallel: 4
  script:
    - |
      for job in $(awk "NR % $CI_NODE_TOTAL == $CI_NODE_INDEX - 1" plan/builds); do
        bin/cudatest build --job "$job" --archive "archives/$job.tar" --json "results/$job.jsonl" ||
          echo "$job ended with exit code $?"
      done
  artifacts:
    when: always
    expire_in: 3 days
    paths: [archives, results]

test:
  stage: test
  when: always
  parallel:
    matrix:
      # Each `gpu` of the matrix, with the tag of its runners. The report names the jobs of one that is left out.
      - { GPU: emulator, RUNNER: linux }
      - { GPU: t4, RUNNER: gpu-t4 }
      - { GPU: h100, RUNNER: gpu-h100 }
  tags: [$RUNNER]
  variables:
    GIT_STRATEGY: empty
  script:
    - |
      while read -r gpu device job build; do
        if [ "$gpu" = "$GPU" ] && [ -e "archives/$build.tar" ]; then
          bin/cudatest run --archive "archives/$build.tar" --job "$job" --device "$device" --json "results/$job.jsonl" ||
            echo "$job ended with exit code $?"
        fi
      done < plan/tests
  artifacts:
    when: always
    paths: [results]

report:
  stage: report
  when: always
  script:
    - mkdir -p results
    - bin/cudatest report results --expect plan/plan.json --junit report/junit.xml --html report/report.html
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit*.xml
