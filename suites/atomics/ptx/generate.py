"""Writes the PTX tests in generated/, one case for each operation, order and scope. With --check, only compares."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from mapping import PTX_SCOPES, Access, covering, fence, ordered, ordered_before_sm70, other_scopes

SCOPES = ("block", "device", "system")
LOAD_ORDERS = ("relaxed", "consume", "acquire", "seq_cst")
STORE_ORDERS = ("relaxed", "release", "seq_cst")
ALL_ORDERS = ("relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst")

CAS = ("compare_exchange_weak", "compare_exchange_strong")
BITWISE = ("fetch_and", "fetch_or", "fetch_xor")
ADD_SUB = ("fetch_add", "fetch_sub")
MIN_MAX = ("fetch_min", "fetch_max")
STANDARD = ("load", "store", "exchange", *CAS, *ADD_SUB, *BITWISE)

# The width and the PTX type letter of the instructions that serve each type.
TYPES = {
    "int": (32, "s"),
    "unsigned": (32, "u"),
    "long": (64, "s"),
    "unsigned long": (64, "u"),
    "float": (32, "f"),
    "double": (64, "f"),
    "int*": (64, "u"),
    "signed char": (32, "s"),
    "Bytes<4>": (32, "b"),
    "Wide<4, 16>": (128, "b"),
}


@dataclass(frozen=True)
class Case:
    statement: str
    atomic: str
    patterns: list[str]
    # Patterns that may match neither before nor after the others.
    forbidden: list[str] = field(default_factory=list)


def orders_of(operation: str) -> tuple[str, ...]:
    return {"load": LOAD_ORDERS, "wait": LOAD_ORDERS, "store": STORE_ORDERS}.get(operation, ALL_ORDERS)


def member(operation: str, *orders: str) -> str:
    operands = {"load": [], **{name: ["e", "v"] for name in CAS}}.get(operation, ["v"])
    target = "ok = " if operation in CAS else "" if operation in ("store", "wait") else "r = "
    return f"{target}a.{operation}({', '.join([*operands, *orders])})"


def free_function(operation: str, *orders: str) -> str:
    target, arguments = member(operation, *orders).split(f"a.{operation}(")
    arguments = "&" + arguments if operation in CAS else arguments
    name = f"cuda::std::atomic_{operation}{'_explicit' if orders else ''}"
    return f"{target}{name}(&a{'' if arguments == ')' else ', '}{arguments}"


def instruction(operation: str, value: str) -> Access:
    width, letter = TYPES[value]
    if operation in ("load", "wait", "store"):
        return Access("st" if operation == "store" else "ld", f"[bfsu]{width}")
    if operation in ADD_SUB:
        return Access("atom", f"f{width}" if letter == "f" else f"[su]{width}", "add")
    if operation in MIN_MAX and letter != "f":
        return Access("atom", f"{letter}{width}", operation.removeprefix("fetch_"))
    name = operation.removeprefix("fetch_") if operation in BITWISE else "exch" if operation == "exchange" else "cas"
    return Access("atom", f"b{width}", name)


def scoped(template: str, value: str, scope: str) -> str:
    return f"{template}<{value}, {scope}_wide>"


def matrix(
    operations: Iterable[str],
    values: Iterable[str],
    scopes: Iterable[str] = SCOPES,
    template: str = "cuda::atomic",
    mapping: Callable[[Access, str, str], list[str]] = ordered,
) -> Iterator[Case]:
    for operation, value, scope in product(operations, values, scopes):
        for order in orders_of(operation):
            patterns = mapping(instruction(operation, value), order, PTX_SCOPES[scope])
            yield Case(member(operation, order), scoped(template, value, scope), patterns)


def two_orders() -> Iterator[Case]:
    for operation, success, failure in product(CAS, ALL_ORDERS, LOAD_ORDERS):
        patterns = ordered(instruction(operation, "int"), covering(success, failure), "gpu")
        yield Case(member(operation, success, failure), scoped("cuda::atomic", "int", "device"), patterns)


def fences() -> Iterator[Case]:
    calls = [(f"cuda::atomic_thread_fence({{}}, {scope}_wide)", PTX_SCOPES[scope]) for scope in SCOPES]
    calls += [("cuda::atomic_thread_fence({})", "sys"), ("cuda::std::atomic_thread_fence({})", "sys")]
    for (call, scope), order in product(calls, ALL_ORDERS):
        patterns = [] if order == "relaxed" else [fence(order, scope)]
        yield Case(call.format(order), "cuda::atomic<int>", patterns, [r"fence\.|membar\."])


def forwarded(
    atomic: str, value: str, scope: str, operations: Iterable[str], spell: Callable[..., str] = member
) -> Iterator[Case]:
    """An overload that only passes its arguments on: the default order, and one that is neither it nor relaxed."""
    for operation in operations:
        access = instruction(operation, value)
        explicit = {"load": "acquire", "store": "release"}.get(operation, "acq_rel")
        calls = {spell(operation): "seq_cst"}
        # Neither order alone gives acq_rel.
        orders = ("release", "acquire") if operation in CAS else (explicit,)
        calls[spell(operation, *orders)] = explicit
        for call, order in calls.items():
            moves_pointer = value.endswith("*") and operation in ADD_SUB
            yield Case(re.sub(r"\bv\b", "2", call) if moves_pointer else call, atomic, ordered(access, order, scope))


def overloads() -> Iterator[Case]:
    extended = (*STANDARD, *MIN_MAX)
    yield from forwarded("cuda::atomic<int>", "int", "sys", extended)
    yield from forwarded("volatile cuda::atomic<int, block_wide>", "int", "cta", extended)
    yield from forwarded("cuda::atomic_ref<int, device_wide>", "int", "gpu", extended)
    yield from forwarded("cuda::atomic<signed char, device_wide>", "signed char", "gpu", extended)
    yield from forwarded("cuda::std::atomic_ref<int>", "int", "sys", ("load", "fetch_add"))
    yield from forwarded("cuda::atomic<int, thread_wide>", "int", "cta", ("load", "fetch_add"))
    yield from forwarded("cuda::std::atomic<int*>", "int*", "sys", ADD_SUB)
    for template, value in product(("cuda::atomic", "cuda::atomic_ref"), ("float", "int*", "Bytes<4>")):
        yield from forwarded(scoped(template, value, "block"), value, "cta", ("exchange",))
    operators = {"r = a": "load", "a = v": "store", "r = ++a": "fetch_add", "r = a++": "fetch_add"}
    operators |= {"r = --a": "fetch_sub", "r = a--": "fetch_sub", "r = a += 2": "fetch_add", "r = a -= 2": "fetch_sub"}
    for (statement, operation), value in product(operators.items(), ("int", "int*")):
        yield Case(statement, f"cuda::std::atomic<{value}>", ordered(instruction(operation, value), "seq_cst", "sys"))
    for symbol, operation in zip("&|^", BITWISE, strict=True):
        yield Case(
            f"r = a {symbol}= v", "cuda::std::atomic<int>", ordered(instruction(operation, "int"), "seq_cst", "sys")
        )
    for template in (
        "volatile cuda::std::atomic",
        "cuda::std::atomic_ref",
        "cuda::atomic",
        "volatile cuda::atomic",
        "cuda::atomic_ref",
    ):
        yield Case("a = v", f"{template}<int>", ordered(instruction("store", "int"), "seq_cst", "sys"))


def free_functions_and_flag() -> Iterator[Case]:
    for qualifier in ("", "volatile "):
        yield from forwarded(f"{qualifier}cuda::std::atomic<int>", "int", "sys", STANDARD, free_function)
        yield from forwarded(f"{qualifier}cuda::std::atomic<int*>", "int*", "sys", ADD_SUB, free_function)
        flag = (
            ("ok = ", "test", "load", "acquire"),
            ("ok = ", "test_and_set", "exchange", "acq_rel"),
            ("", "clear", "store", "release"),
        )
        for target, name, operation, order in flag:
            calls = {f"a.{name}()": "seq_cst", f"cuda::std::atomic_flag_{name}(&a)": "seq_cst"}
            calls |= {f"a.{name}({order})": order, f"cuda::std::atomic_flag_{name}_explicit(&a, {order})": order}
            for call, meant in calls.items():
                patterns = ordered(instruction(operation, "int"), meant, "sys")
                yield Case(target + call, f"{qualifier}cuda::std::atomic_flag", patterns)


def looping(cases: Iterable[Case], scope: str) -> Iterator[Case]:
    """A loop has several accesses, and none may have another scope."""
    for case in cases:
        yield Case(case.statement, case.atomic, case.patterns, [*case.forbidden, other_scopes(PTX_SCOPES[scope])])


def float_min_max() -> Iterator[Case]:
    yield from looping(matrix(MIN_MAX, ["float"], ["block"]), "block")
    yield from looping(matrix(MIN_MAX, ["double"], ["device"], "volatile cuda::atomic"), "device")


def subword() -> Iterator[Case]:
    def cases(operations: Iterable[str], value: str, scope: str) -> Iterator[Case]:
        for operation in operations:
            access = Access("atom", "b(16|32)", "cas")
            if operation == "load":
                access = Access("ld", "[bsu](8|16|32)")
            for order in orders_of(operation):
                patterns = ordered(access, order, PTX_SCOPES[scope])
                if operation == "store":
                    stored = ordered(Access("st", "[bsu](8|16)"), order, PTX_SCOPES[scope])[-1]
                    # After a seq_cst fence a store need not acquire.
                    swapped = patterns[-1] if order != "seq_cst" else access.spelt("[a-z_]+", PTX_SCOPES[scope])
                    patterns = [*patterns[:-1], f"(?s){swapped.removeprefix('(?s)')}|{stored.removeprefix('(?s)')}"]
                yield Case(member(operation, order), scoped("cuda::atomic_ref", value, scope), patterns)

    for value, scope in product(("signed char", "unsigned short"), SCOPES):
        yield from looping(cases(("load", "store"), value, scope), scope)
    yield from looping(
        cases(("exchange", "compare_exchange_strong", "fetch_add", *MIN_MAX), "signed char", "device"), "device"
    )
    yield from looping(cases(("compare_exchange_weak", "fetch_sub", *BITWISE), "unsigned short", "block"), "block")


def waits() -> Iterator[Case]:
    def case(statement: str, atomic: str, order: str, scope: str) -> Case:
        # Any of the loads may be the one that ends the wait.
        too_weak = [] if order == "relaxed" else [r"ld\.(relaxed|volatile)"]
        patterns = ordered(instruction("wait", "int"), order, PTX_SCOPES[scope])
        return Case(statement, atomic, patterns, [*too_weak, other_scopes(PTX_SCOPES[scope])])

    for scope, order in [*product(SCOPES, ["acquire"]), *product(["device"], ("relaxed", "consume", "seq_cst"))]:
        yield case(member("wait", order), scoped("cuda::atomic", "int", scope), order, scope)
    for qualifier, orders in product(("", "volatile "), ((), ("acquire",))):
        order, function = orders[0] if orders else "seq_cst", free_function("wait", *orders)
        yield case(function, f"{qualifier}cuda::std::atomic<int>", order, "system")
        for statement in (member("wait", *orders), function.replace("atomic_", "atomic_flag_")):
            yield case(statement, f"{qualifier}cuda::std::atomic_flag", order, "system")
    yield case(member("wait"), "cuda::std::atomic<int>", "seq_cst", "system")


def locked() -> Iterator[Case]:
    """Whatever the order, the value is guarded by a lock that is acquired and released at the atomic's scope."""
    uses = [("cuda::atomic", "device"), ("volatile cuda::atomic", "block"), ("cuda::atomic", "system")]
    for (template, scope), operation in product(uses, ("load", "store", "exchange", *CAS)):
        take = ordered(Access("atom", "b32", "(exch|cas)"), "acquire", PTX_SCOPES[scope])
        give = ordered(Access("st", "[bsu]32"), "release", PTX_SCOPES[scope])
        yield from looping([Case(member(operation, "relaxed"), scoped(template, "Wide<3>", scope), take + give)], scope)


def before_sm70() -> Iterator[Case]:
    yield from matrix(
        ("load", "store", "exchange", "compare_exchange_strong", "fetch_add"), ["int"], mapping=ordered_before_sm70
    )
    for scope, order in product(SCOPES, ALL_ORDERS[1:]):
        either = f"{fence('seq_cst', PTX_SCOPES[scope])}|{fence(order, PTX_SCOPES[scope])}"
        yield Case(f"cuda::atomic_thread_fence({order}, {scope}_wide)", "cuda::atomic<int>", [either])


def render(subject: str, gate: str, cases: Iterable[Case]) -> str:
    lines = [
        f"// {subject}, against the PTX memory model's mapping.",
        "// Written by ../generate.py: edit that instead.",
    ]
    lines += ["", f"// {gate}", "", '#include "ptx_case.h"']
    for number, case in enumerate(cases):
        # A failure shows the label, so it names the case.
        words = "".join(c if c.isalnum() else " " for c in f"{case.statement} {case.atomic}").split()
        name = "_".join([f"case{number}", *(w for w in words if w not in ("a", "e", "r", "v", "ok", "cuda", "wide"))])
        absent = [f"// CHECK-NOT: {{{{{'|'.join(case.forbidden)}}}}}"] if case.forbidden else []
        present = [f"// CHECK: {{{{{pattern}}}}}" for pattern in case.patterns]
        lines += ["", f"// CHECK-LABEL: .entry {name}(", *absent, *present, *(absent if present else [])]
        lines.append(f"CASE({name}, {case.statement}, {case.atomic})")
    return "\n".join(lines) + "\n"


def tests() -> dict[str, str]:
    volta = "UNSUPPORTED: pre-sm-70"
    words, integers = ("unsigned", "long"), ("int", "unsigned", "long", "unsigned long")
    wide = matrix(
        ("load", "store", "exchange", "compare_exchange_strong"), ["Wide<4, 16>"], template="cuda::atomic_ref"
    )
    return {
        "load_store_exchange": render(
            "[atomics.order]: load, store and exchange", volta, matrix(("load", "store", "exchange"), words)
        ),
        "compare_exchange": render(
            "[atomics.types.operations]: compare-and-exchange", volta, [*matrix(CAS, words), *two_orders()]
        ),
        "add_sub": render(
            "[atomics.order]: fetch_add and fetch_sub",
            volta,
            [*matrix(["fetch_add"], (*integers[:3], "float", "double")), *matrix(["fetch_sub"], ["unsigned long"])],
        ),
        "bitwise": render("[atomics.order]: fetch_and, fetch_or and fetch_xor", volta, matrix(BITWISE, words)),
        "min_max": render("libcu++ fetch_min and fetch_max on integers", volta, matrix(MIN_MAX, integers)),
        "float_min_max": render("libcu++ fetch_min and fetch_max on floats", volta, float_min_max()),
        "fences": render("[atomics.fences]: atomic_thread_fence", volta, fences()),
        "overloads": render(
            "[atomics.types.operations], [atomics.ref.ops]: default orders, operators and overloads", volta, overloads()
        ),
        "free_functions_and_flag": render(
            "[atomics.nonmembers], [atomics.flag]: free functions and atomic_flag", volta, free_functions_and_flag()
        ),
        "subword": render("[atomics.ref.ops]: 8- and 16-bit atomic_ref", f"{volta}, pre-libcudacxx-2.8", subword()),
        "wait": render("[atomics.wait]: the loads of wait", volta, waits()),
        "locked": render("[atomics.types.operations]: atomics that are not lock-free", volta, locked()),
        "wide": render(
            "libcu++ atomic_ref on 16 bytes", "UNSUPPORTED: pre-sm-90, pre-libcudacxx-3.2, pre-ctk-12.4", wide
        ),
        "before_sm70": render(
            "[atomics.order]: operations and fences before sm_70", "REQUIRES: pre-sm-70", before_sm70()
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if generated/ is out of date")
    check = parser.parse_args().check
    folder = Path(__file__).parent / "generated"
    wanted = {folder / f"{name}.ptx.cpp": text for name, text in tests().items()}
    present = {path: path.read_text(encoding="utf-8") for path in folder.glob("*.ptx.cpp")}
    if check:
        if present != wanted:
            sys.exit(f"{folder} is out of date: run {sys.argv[0]}")
        return
    folder.mkdir(exist_ok=True)
    for path in present.keys() - wanted.keys():
        path.unlink()
    for path, text in wanted.items() - present.items():
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
