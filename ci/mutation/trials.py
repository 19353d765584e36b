"""Tries a mutant against the running tests, likeliest killer first, and stops at the first that fails."""

import json
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import switches
from archives import Build, read_builds
from mutants import Mutant

SUITES = Path(__file__).resolve().parents[2] / "suites"

# The folders that are written to show ordering, by a word in the path of the header. The first word that fits counts.
FOLDERS = {
    "pipeline": ["sync/pipeline"],
    "memcpy_async": ["sync/memcpy_async", "sync/pipeline"],
    "barrier": ["sync/barrier"],
    "latch": ["sync/latch"],
    "semaphore": ["sync/semaphore"],
    "atomic": ["atomics/ordering", "atomics/litmus", "atomics/contention/small_cas_after_wrap.pass.cpp"],
}
# These take other instructions on older GPUs.
FOLDERS_BY_SM = ["sync/barrier", "sync/memcpy_async", "sync/pipeline"]
OLDER_SMS = ["80", "75"]
HOST_TESTS = {"atomic": "atomics/host_device/ordering.pass.cpp", "": "sync/host_device"}


class Fate(Enum):
    KILLED = "killed"
    SURVIVED = "survived"
    UNREACHED = "in no test's code"
    REJECTED = "does not compile"
    BROKEN = "gave no verdict"


@dataclass(frozen=True)
class Outcome:
    fate: Fate
    detail: str = ""


@dataclass(frozen=True)
class Result:
    test: str
    status: str
    message: str


def folders_for(mutant: Mutant) -> list[str]:
    if mutant.needs_host_thread:
        return [next(test for word, test in HOST_TESTS.items() if word in mutant.header)]
    return next(folders for word, folders in FOLDERS.items() if word in mutant.header)


def judge(results: list[Result]) -> Outcome:
    """Only a test that ran and failed kills."""
    for result in results:
        if result.status in ("fail", "timeout") and "does not compile" not in result.message:
            return Outcome(Fate.KILLED, f"{result.test}: {result.message.splitlines()[0]}")
    for result in results:
        if "does not compile" in result.message and result.status == "fail":
            return Outcome(Fate.REJECTED, result.test)
        if result.status not in ("pass", "xfail", "unsupported"):
            return Outcome(Fate.BROKEN, f"{result.test}: {result.status}: {result.message}")
    return Outcome(Fate.SURVIVED)


@dataclass
class Cudatest:
    program: Path
    folder: Path
    jobs: int

    def call(self, *arguments: str | Path, may_fail: bool = False) -> str:
        command = [str(part) for part in (self.program, *arguments)]
        ended = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if ended.returncode not in ((0, 1, 3) if may_fail else (0,)):
            raise RuntimeError(f"{' '.join(command)}\n{ended.stdout[-4000:]}{ended.stderr[-4000:]}")
        return ended.stdout

    def install(self, release: str) -> Path:
        """Returns the folder that holds the release's `cuda` folder."""
        return Path(self.call("toolchain", "install", f"libcudacxx-{release}").split(" is in ")[-1].strip())

    def run(self, *arguments: str | Path) -> list[Result]:
        log = self.folder / "results.jsonl"
        options = ["--device", "emulator", "--max-failures", "1", "--timeout", "20", "-q", "-j", str(self.jobs)]
        printed = self.call("run", *arguments, *options, "--json", log, may_fail=True)
        events = map(json.loads, log.read_text().splitlines())
        results = [Result(e["test"], e["status"], e.get("message", "")) for e in events if e["event"] == "result"]
        if not results:
            raise RuntimeError(f"no test ran\n{printed}")
        return results

    def copy_of(self, library: Path, name: str) -> Path:
        copy = self.folder / name
        shutil.rmtree(copy, ignore_errors=True)
        for part in ("cuda", "nv"):
            shutil.copytree(library / part, copy / part)
        return copy


class CompiledTrials:
    """Edits the header and compiles the tests. It serves every mutant and compiler, at a few seconds for each test."""

    def __init__(self, cudatest: Cudatest, library: Path, compiler: str) -> None:
        self.cudatest, self.compiler = cudatest, compiler
        self.copy = cudatest.copy_of(library, "mutated")

    def try_mutant(self, mutant: Mutant) -> Outcome:
        tests = folders_for(mutant)
        compiler = "nvcc" if mutant.needs_host_thread and self.compiler == "nvrtc" else self.compiler
        sms = ["90", *OLDER_SMS] if tests[-1] in FOLDERS_BY_SM else ["90"]
        path = self.copy / "cuda" / mutant.header
        source = path.read_text()
        path.write_text(mutant.applied_to(source))
        try:
            for test in tests:
                for sm in sms:
                    axes = ["--compiler", compiler, "--sm", f"{sm}-virtual", "--library", str(self.copy)]
                    outcome = judge(self.cudatest.run(SUITES / test, *axes))
                    if outcome.fate != Fate.SURVIVED:
                        return outcome
            return Outcome(Fate.SURVIVED)
        finally:
            path.write_text(source)


class SwitchedTrials:
    """Compiles each test once with every mutant built in, and then only edits the PTX."""

    def __init__(
        self, cudatest: Cudatest, library: Path, mutants: list[Mutant], chosen: list[Mutant], compiler: str
    ) -> None:
        self.cudatest, self.compiler = cudatest, compiler
        self.numbers = {mutant: number for number, mutant in enumerate(mutants)}
        copy = cudatest.copy_of(library, "switched")
        switches.add_switches(copy, mutants, switches.COMMENT if compiler == "nvrtc" else switches.PRAGMA)
        folders = sorted({folder for mutant in chosen for folder in folders_for(mutant)})
        builds = self.build(copy, folders, ["90"])
        builds += self.build(copy, [folder for folder in folders if folder in FOLDERS_BY_SM], OLDER_SMS)
        self.reach = {build: switches.numbers_in(build.code) for build in builds if self.passes_unchanged(build)}
        self.kills: Counter[tuple[str, Build]] = Counter()
        self.last_killer: Build | None = None

    def build(self, library: Path, folders: list[str], sms: list[str]) -> list[Build]:
        if not folders:
            return []
        archive = self.cudatest.folder / "switched.tar"
        # A virtual SM spares ptxas, whose output the emulator never runs.
        axes = ["--compiler", self.compiler, "--sm", ",".join(f"{sm}-virtual" for sm in sms), "--library", str(library)]
        tests = (SUITES / folder for folder in folders)
        self.cudatest.call("build", *tests, *axes, "-q", "-j", str(self.cudatest.jobs), "--archive", archive)
        return read_builds(archive)

    def run(self, build: Build, code: str) -> list[Result]:
        archive = self.cudatest.folder / "trial.tar"
        build.pack(code, archive)
        return [Result(build.name, result.status, result.message) for result in self.cudatest.run("--archive", archive)]

    def passes_unchanged(self, build: Build) -> bool:
        """A test that is expected to fail can kill nothing, and one that fails unexpectedly would kill everything."""
        (result,) = self.run(build, build.code)
        if result.status not in ("pass", "xfail", "unsupported"):
            raise RuntimeError(f"with no mutant switched on, {result.test} is {result.status}: {result.message}")
        return result.status == "pass"

    def try_mutant(self, mutant: Mutant, most_tests: int | None) -> Outcome:
        number = self.numbers[mutant]
        folders = folders_for(mutant)

        def unlikeliness(build: Build) -> tuple[int, bool, int, int]:
            place = next((place for place, folder in enumerate(folders) if build.name.startswith(folder)), len(folders))
            return place, build is not self.last_killer, -self.kills[mutant.header, build], len(build.code)

        builds = sorted((build for build, numbers in self.reach.items() if number in numbers), key=unlikeliness)
        for build in builds[:most_tests]:
            outcome = judge(self.run(build, switches.switched_on(build.code, number, mutant)))
            if outcome.fate == Fate.KILLED:
                self.kills[mutant.header, build] += 1
                self.last_killer = build
            if outcome.fate != Fate.SURVIVED:
                return outcome
        return Outcome(Fate.SURVIVED if builds else Fate.UNREACHED)
