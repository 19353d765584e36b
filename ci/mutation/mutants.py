"""Finds the places where libcu++ names an order, a scope or a fence, and the ways to weaken each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

# Under the library's `cuda` folder. The layout is that of libcu++ 2.8 and 3.0.
HEADERS = (
    "__atomic/*.h",
    "__barrier/*.h",
    "__latch/*.h",
    "__memcpy_async/*.h",
    "__ptx/instructions/generated/mbarrier_arrive*.h",
    "__semaphore/*.h",
    "pipeline",
    "std/__atomic/*.h",
    "std/__atomic/api/*.h",
    "std/__atomic/functions/cuda_ptx_*.h",
    "std/__atomic/types/*.h",
    "std/__atomic/wait/*.h",
    "std/__barrier/*.h",
    "std/__latch/*.h",
    "std/__semaphore/*.h",
    "std/atomic",
)

Span = tuple[int, int]


class Form(Enum):
    """What a mutant replaces. That decides how it can be tried without a compile of its own."""

    INSTRUCTION = "an instruction in an asm statement"
    ORDER = "an expression that gives a memory order"
    CALL = "a call"
    DECLARATION = "part of a declaration"


@dataclass(frozen=True)
class Mutant:
    """Writes `new` in place of `old`. Only a declaration has several spans, for a name that must change everywhere."""

    form: Form
    header: str
    line: int
    spans: tuple[Span, ...]
    old: str
    new: str
    change: str
    # The tag types that a call's argument changes between. Where they are the same type, the mutant changes nothing.
    tags: tuple[str, str] | None = None

    def __str__(self) -> str:
        return f"{self.header}:{self.line}: {self.change}"

    @property
    def needs_host_thread(self) -> bool:
        """Device scope differs from system scope only for a thread of the host or of another GPU."""
        return re.search(r"(sys\b|system).* -> .*(gpu|gl\b|device)", self.change) is not None

    def applied_to(self, source: str) -> str:
        for start, end in sorted(self.spans, reverse=True):
            source = source[:start] + self.new + source[end:]
        return source


class Header:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        # Comments and line continuations become blanks, so that offsets stay those of the source.
        self.code = re.sub(r'"(?:\\.|[^"\\\n])*"|(//[^\n]*|/\*(?s:.*?)\*/|\\(?=\n))', blank_unless_string, source)

    def mutant(self, form: Form, span: Span, new: str, change: str, tags: tuple[str, str] | None = None) -> Mutant:
        line = self.code.count("\n", 0, span[0]) + 1
        return Mutant(form, self.name, line, (span,), self.code[span[0] : span[1]], new, change, tags)

    def closing(self, opening: int) -> int:
        """The offset just past the parenthesis that closes the one at `opening`."""
        depth = 0
        for offset in range(opening, len(self.code)):
            depth += {"(": 1, ")": -1}.get(self.code[offset], 0)
            if depth == 0:
                return offset + 1
        raise ValueError(f"{self.name}: a parenthesis is never closed")

    def call_around(self, inside: int) -> tuple[str, Span]:
        """The callee and the extent of the innermost call whose arguments hold an offset."""
        opening, depth = inside, 0
        while depth >= 0 and opening > 0:
            opening -= 1
            depth += {")": 1, "(": -1}.get(self.code[opening], 0)
        before = self.code[max(0, opening - 120) : opening]
        callee = re.search(r"(?:\w+(?:\(\w*\))?(?:->|\.|::))*\w*(?:<[\w, ]*>)?$", before)
        name = callee[0] if callee else ""
        return name, (opening - len(name), self.closing(opening))

    def with_argument(self, argument: re.Match[str], new: str, tags: bool) -> Mutant:
        callee, (start, end) = self.call_around(argument.start())
        call = self.code[start : argument.start()] + new + self.code[argument.end() : end]
        change = f"{callee}: {argument[0]} -> {new}"
        return self.mutant(
            Form.CALL, (start, end), " ".join(call.split()), change, (argument[0], new) if tags else None
        )


def blank_unless_string(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[1]) if found[1] else found[0]


WEAKER_ORDERS = {"acquire": ["relaxed"], "release": ["relaxed"], "acq_rel": ["acquire", "release"]}
NARROWER_SCOPES = {"cluster": ["cta"], "gpu": ["cta"], "gl": ["cta"], "sys": ["gpu", "cta"]}
# Calls that do nothing on a GPU, and macros that only check an order.
INERT = re.compile(r"notify|_host$|signal_fence|CHECK_")


def narrower_than(scope: str) -> list[str]:
    return ["device", "block"] if "system" in scope else ["block"]


def weaker_opcodes(opcode: str) -> Iterator[str]:
    """An empty opcode stands for leaving the instruction out."""
    parts = opcode.split(".")
    is_fence = parts[0] in ("fence", "membar")
    if is_fence or re.match(r"cp\.async\.(wait|commit|mbarrier)", opcode):
        yield ""
    for index, part in enumerate(parts):
        orders = (["acq_rel"] if part == "sc" else []) if is_fence else WEAKER_ORDERS.get(part, [])
        for weaker in orders + NARROWER_SCOPES.get(part, []):
            spelt = "gl" if (parts[0], weaker) == ("membar", "gpu") else weaker
            yield ".".join([*parts[:index], spelt, *parts[index + 1 :]])
    if re.match(r"(ld|st)\.relaxed", opcode):
        yield f"{parts[0]}.{parts[-1]}"
    # These release or acquire unless they say otherwise.
    if re.match(r"mbarrier\.(arrive|test_wait|try_wait)", opcode) and not {"release", "relaxed"} & set(parts):
        yield opcode.replace(".shared", ".relaxed.cta.shared")


def instructions(header: Header) -> Iterator[Mutant]:
    for found in re.finditer(r'(?:(?<=")|(?<=  ))(?:ld|st|atom|fence|membar|mbarrier|cp\.async)\.[\w.:]+', header.code):
        for opcode in weaker_opcodes(found[0]):
            if opcode:
                yield header.mutant(Form.INSTRUCTION, found.span(), opcode, f"{found[0]} -> {opcode}")
            else:
                whole = (found.start(), header.code.index(";", found.end()) + 1)
                yield header.mutant(Form.INSTRUCTION, whole, "", f"{found[0]} -> nothing")


def next_below_seq_cst(function: str) -> str:
    if re.search(r"(load|wait|test)$", function):
        return "acquire"
    return "release" if re.search(r"(store|clear)$", function) else "acq_rel"


def order_arguments(header: Header) -> Iterator[Mutant]:
    """Orders that are spelt out, and those that one function passes on to the next."""
    passed_on = r"__m|__s|__f|__order|__success|__failure|__(?:success_|failure_)?memorder"
    argument = rf"(?:[(,]|\(int\))\s*((?:std::)?memory_order_(\w+)|{passed_on})(?=\s*[,)])"
    for found in re.finditer(argument, header.code):
        callee, (start, _) = header.call_around(found.start(1))
        if callee.startswith("static_cast"):
            callee, _ = header.call_around(start)
        if INERT.search(callee) or (found[1] in ("__s", "__f") and "compare_exchange" not in callee):
            continue
        for order in WEAKER_ORDERS.get(found[2], []) if found[2] else ["relaxed"]:
            is_int = found[1].endswith("memorder")
            new = "__ATOMIC_RELAXED" if is_int else f"::cuda::std::memory_order_{order}"
            yield header.mutant(Form.ORDER, found.span(1), new, f"{callee or 'switch'}: {found[1]} -> {order}")


def default_orders(header: Header) -> Iterator[Mutant]:
    """Default arguments, and the calls that rely on them."""
    for found in re.finditer(r"__m = (memory_order_seq_cst)", header.code):
        function, _ = header.call_around(found.start())
        for order in (next_below_seq_cst(function), "relaxed"):
            change = f"{function}: default seq_cst -> {order}"
            yield header.mutant(Form.ORDER, found.span(1), f"memory_order_{order}", change)
    members = r"load|store|exchange|compare_exchange_\w+|fetch_\w+|wait|test|test_and_set|clear"
    for found in re.finditer(rf"(?:return |->)(?:{members})\(", header.code):
        callee, (start, end) = header.call_around(found.end())
        call = " ".join(header.code[start:end].split())
        if re.search(r"memory_order|\b__[mf]\)", call):
            continue
        for order in (next_below_seq_cst(callee), "relaxed"):
            new = f"{call[:-1]}{'' if call.endswith('()') else ', '}::cuda::std::memory_order_{order})"
            yield header.mutant(Form.CALL, (start, end), new, f"{callee}: implied seq_cst -> {order}")


def tag_arguments(header: Header) -> Iterator[Mutant]:
    """Orders and scopes that are passed as empty objects, whose type selects an instruction."""
    for found in re.finditer(r"(?:__atomic_cuda_(\w+)|_Order|_Atomic_Memorder)\{\}", header.code):
        callee, _ = header.call_around(found.start())
        if callee.endswith("fence"):
            orders = ["acq_rel"] if found[1] == "seq_cst" else []
        else:
            orders = WEAKER_ORDERS.get(found[1], []) if found[1] else ["relaxed"]
        for order in orders:
            yield header.with_argument(found, f"__atomic_cuda_{order}{{}}", tags=True)
    scope = r"(?:_Sco|(?:_CUDA_VSTD::)?__scope_to_tag<_Sco>|__thread_scope_(device|system)_tag)(?:\{\}|\(\))"
    for found in re.finditer(scope, header.code):
        if not INERT.search(header.call_around(found.start())[0]):
            for narrower in narrower_than(found[0]):
                yield header.with_argument(found, f"__thread_scope_{narrower}_tag{{}}", tags=True)


def synchronizing_calls(header: Header) -> Iterator[Mutant]:
    """Fences, and the calls that wait for threads or for copies."""
    callees = r"__cuda_atomic_fence|__cuda_atomic_membar|__syncwarp|__group\.sync|(?<=\(void\) )\w+::__defer"
    for found in re.finditer(rf"(?<!void )\b(?:{callees})\(", header.code):
        callee, span = header.call_around(found.end())
        yield header.mutant(Form.CALL, span, "void()", f"{callee} -> nothing")
    for found in re.finditer(r"device::__pipeline_consumer_wait<(\d|_Prior)>\(\w+\)", header.code):
        new = found[0].replace(">", " + 1>")
        yield header.mutant(Form.CALL, found.span(), new, f"consumer wait for all but {found[1]} -> one more")


def scopes_in_types(header: Header) -> Iterator[Mutant]:
    """A base class is named again where it is constructed, so all uses of one template in a header change together."""
    passed_on = r"(?<!class )\b(?:__atomic_\w+|__barrier_base|__latch_base)<(?:\w+, )?(?:__scope_to_tag<)?_Sco\b"
    in_pipeline = r"\b(?:barrier<|atomic<uint32_t, )_Scope(?!>& __barrier)"
    fixed = r"\b__atomic_semaphore<thread_scope_system"
    uses: dict[str, list[Span]] = {}
    for found in re.finditer(f"{passed_on}|{in_pipeline}|{fixed}", header.code):
        uses.setdefault(found[0], []).append(found.span())
    for old, spans in uses.items():
        for narrower in narrower_than(old):
            new = re.sub(r"\w+$", f"thread_scope_{narrower}", old)
            first = header.mutant(Form.DECLARATION, spans[0], new, f"{old}> -> {narrower}")
            yield replace(first, spans=tuple(spans))
    for found in re.finditer(r"\w+ = (?:thread_scope::|__)?thread_scope_(system|device)(?=[>)]|_tag;)", header.code):
        for narrower in narrower_than(found[1]):
            yield header.mutant(Form.DECLARATION, found.span(1), narrower, f"{found[0]} -> {narrower}")


def joined_orders(header: Header) -> Iterator[Mutant]:
    """The table that joins the two orders of a compare-and-exchange."""
    for found in re.finditer(r"(?<=, )__ATOMIC_ACQ_REL(?=, __ATOMIC_)", header.code):
        for order in WEAKER_ORDERS["acq_rel"]:
            change = f"table of joined orders: acq_rel -> {order}"
            yield header.mutant(Form.DECLARATION, found.span(), f"__ATOMIC_{order.upper()}", change)


FINDERS = (
    instructions,
    order_arguments,
    default_orders,
    tag_arguments,
    synchronizing_calls,
    scopes_in_types,
    joined_orders,
)


def find_mutants(include: Path) -> list[Mutant]:
    """Every mutant of the library whose `cuda` folder is in `include`, in the order of the source."""
    mutants: list[Mutant] = []
    for pattern in HEADERS:
        paths = sorted((include / "cuda").glob(pattern))
        if not paths:
            raise ValueError(f"this release has no cuda/{pattern}; the tool knows the layout of libcu++ 2.8 and 3.0")
        for path in paths:
            header = Header(str(path.relative_to(include / "cuda")), path.read_text())
            mutants += sorted((mutant for find in FINDERS for mutant in find(header)), key=lambda mutant: mutant.spans)
    return mutants
