#!/usr/bin/env python3
"""Weakens one order, scope or fence of libcu++ at a time, and lists the mutants that no running test catches.

Exits with 1 if a mutant is left that survivors.toml gives no reason for. docs/mutation.md has the method.
"""

import argparse
import re
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from mutants import Form, Mutant, find_mutants
from trials import CompiledTrials, Cudatest, Fate, Outcome, SwitchedTrials

# A mutant that has a reason to survive is tried against this many tests, to notice a reason that no longer holds.
TESTS_FOR_A_KNOWN_SURVIVOR = 2


@dataclass(frozen=True)
class Reason:
    why: str
    mutants: list[str]

    def covers(self, mutant: Mutant) -> bool:
        return any(re.search(pattern, str(mutant)) for pattern in self.mutants)


def read_reasons() -> list[Reason]:
    entries = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text())["survivor"]
    return [Reason(**entry) for entry in entries]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cudatest", type=Path, help="the cudatest binary")
    parser.add_argument("--release", default="3.0.1", help="of libcu++ (default: %(default)s)")
    parser.add_argument("--only", type=re.compile, metavar="REGEX", help="try the mutants whose description matches")
    parser.add_argument("--list", action="store_true", help="describe the mutants and try none")
    parser.add_argument(
        "--compile",
        choices=["nvrtc", "nvcc", "clang-cuda"],
        help="compile each mutant on its own, which is far slower",
    )
    parser.add_argument("-j", "--jobs", type=int, default=2, help="compiles at a time (default: %(default)s)")
    return parser.parse_args()


def try_mutants(cudatest: Cudatest, options: argparse.Namespace, reasons: list[Reason]) -> dict[Mutant, Outcome]:
    library = cudatest.install(options.release)
    mutants = find_mutants(library)
    chosen = [mutant for mutant in mutants if not options.only or options.only.search(str(mutant))]
    if not chosen:
        raise ValueError(f"--only matches none of the {len(mutants)} mutants")
    if options.list:
        print(*chosen, sep="\n")
        sys.exit(0)
    compiled = CompiledTrials(cudatest, library, options.compile or "nvrtc")
    switchable = [] if options.compile else [mutant for mutant in chosen if mutant.form != Form.DECLARATION]
    on_device = [mutant for mutant in switchable if not mutant.needs_host_thread]
    switched = SwitchedTrials(cudatest, library, mutants, on_device, "nvrtc")
    # NVRTC's tests have no host half.
    with_host = [mutant for mutant in switchable if mutant.needs_host_thread]
    switched_with_host = SwitchedTrials(cudatest, library, with_host, with_host, "nvcc")
    outcomes = {}
    # The slow ones go last.
    for mutant in sorted(chosen, key=lambda mutant: mutant.form == Form.DECLARATION):
        if options.compile or mutant.form == Form.DECLARATION:
            outcome = compiled.try_mutant(mutant)
        else:
            is_known = any(reason.covers(mutant) for reason in reasons)
            trials = switched_with_host if mutant.needs_host_thread else switched
            outcome = trials.try_mutant(mutant, TESTS_FOR_A_KNOWN_SURVIVOR if is_known else None)
        print(f"{outcome.fate.value:>19}  {mutant}  {outcome.detail[:160]}".rstrip(), flush=True)
        outcomes[mutant] = outcome
    return outcomes


def summarize(outcomes: dict[Mutant, Outcome], reasons: list[Reason]) -> bool:
    """Returns whether every mutant that is left has a reason."""
    explained: Counter[str] = Counter()
    unexplained = []
    for mutant, outcome in outcomes.items():
        reason = next((reason for reason in reasons if reason.covers(mutant)), None)
        if reason and outcome.fate in (Fate.SURVIVED, Fate.UNREACHED, Fate.REJECTED):
            explained[reason.why] += 1
        elif reason and outcome.fate == Fate.KILLED:
            print(f"\nKilled, though survivors.toml says that it cannot be: {mutant}")
        elif outcome.fate != Fate.KILLED:
            unexplained.append(f"  {mutant}: {outcome.fate.value} {outcome.detail}".rstrip())
    print("\nLeft for a stated reason", *(f"{count:6}  {why}" for why, count in explained.most_common()), sep="\n")
    if unexplained:
        print("\nLeft for no known reason", *unexplained, sep="\n")
    fates = Counter(outcome.fate for outcome in outcomes.values())
    print(f"\n{len(outcomes)} mutants:", "; ".join(f"{fate.value}: {fates[fate]}" for fate in Fate if fates[fate]))
    return not unexplained


def main() -> int:
    options = parse_arguments()
    reasons = read_reasons()
    with tempfile.TemporaryDirectory(prefix="cudatest-mutation-") as folder:
        try:
            outcomes = try_mutants(Cudatest(options.cudatest, Path(folder), options.jobs), options, reasons)
        except (OSError, RuntimeError, ValueError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
    return 0 if summarize(outcomes, reasons) else 1


if __name__ == "__main__":
    sys.exit(main())
