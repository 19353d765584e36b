"""Builds all mutants into one copy of the library, each switched off, so that an edit of the PTX can switch one on.

An instruction gets a mark with the mutant's number, and the edit rewrites the instruction. The compiler never looks
into an asm statement, so that gives the code that the mutant would compile to. An order or a call becomes
`switch ? mutated : original`, where the switch is an asm statement that yields 0 until the edit makes it 1.
"""

import re
from itertools import groupby
from pathlib import Path

from mutants import Form, Mutant

# The marks, as a C string spells them. NVRTC's PTX keeps comments. The PTX in a program of nvcc's keeps only pragmas.
COMMENT = "/*mutant {}*/"
PRAGMA = r".pragma \"mutant {}\";"
MARK_IN_PTX = r"""(?:/\*|\.pragma ")mutant ({})(?:\*/|";)"""

# The asm statement is not volatile, so the compiler drops a switch that decides nothing.
SWITCH_HEADER = """\
#pragma once
template <int Number>
__host__ __device__ inline bool mutant_is_on() {
  int on = 0;
#ifdef __CUDA_ARCH__
  asm("MARK mov.b32 %0, 0;" : "=r"(on) : "n"(Number));
#endif
  return on != 0;
}
template <class, class>
struct mutant_differs { static constexpr bool value = true; };
template <class T>
struct mutant_differs<T, T> { static constexpr bool value = false; };
"""


def insertions(number: int, mutant: Mutant, mark: str) -> tuple[str, str]:
    """The text that goes before and after what the mutant replaces."""
    if mutant.form == Form.INSTRUCTION:
        return mark.format(number) + " ", ""
    switch = f"::mutant_is_on<{number}>()"
    if mutant.tags:
        # Without this, each nested call would double the code of a scope that no mutant narrows.
        switch = f"::mutant_differs<decltype({mutant.tags[0]}), decltype({mutant.tags[1]})>::value && {switch}"
    discard = "(void)" if mutant.new == "void()" else ""
    return f"({switch} ? {mutant.new} : {discard}", ")"


def add_switches(include: Path, mutants: list[Mutant], mark: str) -> None:
    """Rewrites the headers in `include`. A mutant's number is its place in the list."""
    (include / "cuda/mutant_switch.h").write_text(SWITCH_HEADER.replace("MARK", mark.format("%1")))
    switchable = [(number, mutant) for number, mutant in enumerate(mutants) if mutant.form != Form.DECLARATION]
    for header, of_header in groupby(switchable, key=lambda numbered: numbered[1].header):
        path = include / "cuda" / header
        source = path.read_text()
        edits = []
        for number, mutant in of_header:
            (start, end), (before, after) = mutant.spans[0], insertions(number, mutant, mark)
            # NV_DISPATCH_TARGET strips a parenthesis that starts its statement, so an empty statement goes first.
            if source[:start].endswith(", ") and source[end] == ";":
                edits.append((start, -len(source), ";"))
            # At one offset, a longer span opens first.
            edits += [(start, -end, before), (end, 0, after)]
        for offset, _, text in sorted(edits, reverse=True):
            source = source[:offset] + text + source[offset:]
        path.write_text("#include <cuda/mutant_switch.h>\n" + source)


def numbers_in(code: str) -> set[int]:
    """The mutants that change this code."""
    return set(map(int, re.findall(MARK_IN_PTX.format(r"\d+"), code)))


def switched_on(code: str, number: int, mutant: Mutant) -> str:
    """The mark's room is given up to the edit, so that PTX within a program keeps its length."""

    def edit(found: re.Match[str]) -> str:
        instruction = found[2]
        if mutant.form != Form.INSTRUCTION:
            edited = instruction.replace(", 0;", ", 1;")
        else:
            edited = instruction.replace(mutant.old, mutant.new) if mutant.new else ""
        return edited.ljust(len(found[0]))

    return re.sub(MARK_IN_PTX.format(number) + "([^;]*;)", edit, code)
