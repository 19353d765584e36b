#!/usr/bin/env python3
"""Time `cudatest report` on the made-up results of a large CI matrix, and fail above 30 s or 1 GB."""

import argparse
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

MAX_SECONDS = 30
MAX_BYTES = 1_000_000_000
SLOTS = 16
# The first axis varies slowest, so that a few jobs already span several toolkits and hosts.
SMS = ["90", "80", "75", "86", "89", "100", "120", "70"]
STDS = ["17", "20"]
TOOLKITS = ["12.0", "12.6", "12.9", "13.0"]
HOSTS = ["gcc-7", "gcc-9", "gcc-12", "gcc-13", "clang-18"]
TRACE = "".join(f"  detected during instantiation of a template at line {line}\n" for line in range(100))

Event = dict[str, object]


def outcome(number: int, test: str, ctk: str, host: str) -> Event:
    """Three causes of failure, a known defect and some skipped tests."""
    if number % 25 == 0:
        return {"status": "unsupported", "device": "none", "message": "REQUIRES: pre-sm-70"}
    if number % 100 == 1 and ctk != "13.0":
        return {"status": "xfail", "defect": "example", "message": "known defect example", "output": TRACE}
    failed: Event = {"status": "fail", "reproduce": f"cudatest run {test} --ctk {ctk} --host {host}"}
    if number % 100 == 2 and ctk == "12.0":
        error = f'{test}(12): error: identifier "wait_for" is undefined'
    elif number % 500 == 3 and host == "gcc-7":
        error = f"{test}:40:7: error: call to non-constexpr function"
    elif number == 4 and (ctk, host) == ("12.9", "clang-18"):
        return failed | {"status": "timeout", "message": "the device half was still running after 200 s"}
    else:
        return {"status": "pass"}
    return failed | {"device": "none", "message": "it does not compile", "diagnostic": error, "output": error + TRACE}


def events(job: int, axes: tuple[str, ...], tests: list[str]) -> Iterator[Event]:
    sm, std, ctk, host = axes
    config = f"nvcc-{ctk}_{host}_c++{std}_sm{sm}"
    chance = random.Random(job)
    started = 1.8e9 + chance.uniform(0, 600)
    version: Event = {"format": 1, "cudatest": "bench", "mode": "run", "arch": "x86_64"}
    yield {"event": "start", **version, "jobs": [f"test-{job}"], "strict": False, "started": started}
    values = {"compiler": "nvcc", "ctk": ctk, "host": host, "std": std, "sm": sm, "library": None, "profile": "release"}
    yield {"event": "config", "config": config, "axes": values, "device": "emulator"}
    yield {"event": "plan", "config": config, "suite": "bench", "tests": tests}
    free_at = [0.0] * SLOTS
    for number, test in enumerate(tests):
        slot, seconds = number % SLOTS, chance.lognormvariate(1, 0.7)
        line: Event = {"event": "result", "test": test, "suite": "bench", "config": config, "device": "emulator"}
        yield line | {"cached": False, "seconds": seconds, "start": free_at[slot]} | outcome(number, test, ctk, host)
        free_at[slot] += seconds
    cache = {"hits": 0, "misses": len(tests), "step_hits": 0, "saved_seconds": 0}
    yield {"event": "end", "seconds": max(free_at), "cache": cache}


def generate(folder: Path, matrix: list[tuple[str, ...]], count: int) -> None:
    tests = [f"std/area_{number // 100:02}/clause_{number % 100:02}/member.pass.cpp" for number in range(count)]
    (folder / "results").mkdir(parents=True)
    for job, axes in enumerate(matrix):
        lines = (json.dumps(event) + "\n" for event in events(job, axes, tests))
        (folder / "results" / f"{job:03}.jsonl").write_text("".join(lines))
    jobs = [{"id": f"test-{job}"} for job in range(len(matrix))]
    (folder / "plan.json").write_text(json.dumps({"format": 1, "workflow": "bench", "jobs": jobs}))


def measure(cudatest: Path, folder: Path, results: int) -> bool:
    outputs = ["--junit", "junit/all.xml", "--markdown", "summary.md", "--html", "report.html"]
    command = [str(cudatest.resolve()), "report", "results", "--expect", "plan.json", "--quiet", *outputs]
    with (folder / "log.txt").open("w") as log:
        began = time.monotonic()
        _, _, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=log).pid, 0)
        seconds, memory = time.monotonic() - began, usage.ru_maxrss * 1024
    parts = list((folder / "junit").iterdir())
    cases = sum(part.read_bytes().count(b"<testcase ") for part in parts)
    print((folder / "log.txt").read_text().splitlines()[-1])
    print(f"{seconds:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU), {memory / 1e6:.0f} MB of memory")
    print(
        f"{cases} JUnit cases in {len(parts)} files, a page of {(folder / 'report.html').stat().st_size / 1e6:.1f} MB"
    )
    return cases == results and seconds < MAX_SECONDS and memory < MAX_BYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cudatest", type=Path, help="a release build")
    parser.add_argument("--jobs", type=int, default=300)
    parser.add_argument("--tests", type=int, default=3500)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it")
    args = parser.parse_args()
    matrix: list[tuple[str, ...]] = list(itertools.product(SMS, STDS, TOOLKITS, HOSTS))
    if not 1 <= args.jobs <= len(matrix):
        parser.error(f"--jobs takes 1 to {len(matrix)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        generate(folder, matrix[: args.jobs], args.tests)
        return 0 if measure(args.cudatest, folder, args.jobs * args.tests) else 1


if __name__ == "__main__":
    sys.exit(main())
