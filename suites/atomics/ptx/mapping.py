"""The PTX memory model's mapping of C++ orders to instructions, as CHECK patterns.

An order can be a qualifier of the access or a fence beside a weaker access, and an atom's operation and a fence's
order can stand before or after the scope. Every such spelling is accepted; a stronger order or another scope is not.
"""

from dataclasses import dataclass

PTX_SCOPES = {"thread": "cta", "block": "cta", "device": "gpu", "system": "sys"}
ACQUIRING = ("consume", "acquire", "acq_rel", "seq_cst")
RELEASING = ("release", "acq_rel", "seq_cst")


@dataclass(frozen=True)
class Access:
    """An instruction: `opcode` is ld, st or atom; `operation` (of an atom) and `types` are patterns."""

    opcode: str
    types: str
    operation: str = ""

    def spelt(self, semantics: str, scope: str) -> str:
        if self.opcode != "atom":
            qualifiers = rf"{semantics}\.{scope}"
            if (semantics, scope) == ("relaxed", "sys"):
                qualifiers = f"({qualifiers}|volatile)"
            return rf"{self.opcode}\.{qualifiers}(\.global)?\.{self.types}"
        # An atom is relaxed and device-wide unless it says otherwise.
        order = r"(\.relaxed)?" if semantics == "relaxed" else rf"\.{semantics}"
        reach = r"(\.gpu)?" if scope == "gpu" else rf"\.{scope}"
        either = rf"(\.{self.operation}|\.global)*"
        return rf"atom{either}{order}{reach}{either}\.{self.types}"


def fence(order: str, scope: str) -> str:
    if order == "seq_cst":
        return rf"fence\.(sc\.{scope}|{scope}\.sc)|membar\.{'gl' if scope == 'gpu' else scope}"
    one_way = {"consume": r"\.acquire|", "acquire": r"\.acquire|", "release": r"\.release|"}.get(order, "")
    semantics = rf"({one_way}\.acq_rel)?"
    return rf"fence{semantics}\.{scope}{semantics};"


def ordered(access: Access, order: str, scope: str) -> list[str]:
    """Patterns that must match one after the other."""

    def plain(semantics: str) -> str:
        return access.spelt(semantics, scope)

    before, after = fence("release", scope) + ".*", ".*" + fence("acquire", scope)
    if order == "relaxed":
        return [plain("relaxed")]
    if order in ("consume", "acquire"):
        return [f"(?s){plain('acquire')}|{plain('relaxed')}{after}"]
    if order == "release":
        return [f"(?s){plain('release')}|{before}{plain('relaxed')}"]
    if order == "acq_rel":
        fenced = f"({plain('release')}|{before}{plain('relaxed')}){after}"
        return [f"(?s){plain('acq_rel')}|{before}{plain('acquire')}|{fenced}"]
    # The leading fence is also the release.
    if access.opcode == "st":
        return [fence(order, scope), f"{plain('relaxed')}|{plain('release')}"]
    acquires = plain("acquire" if access.opcode == "ld" else "acq(uire|_rel)")
    return [fence(order, scope), f"(?s){acquires}|{plain('relaxed')}{after}"]


def ordered_before_sm70(access: Access, order: str, scope: str) -> list[str]:
    """Older devices have only volatile accesses and membar. The newer mapping serves other SMs of the same build."""
    barrier = rf"membar\.{'gl' if scope == 'gpu' else scope}"
    volatile = rf"{access.opcode}\.volatile(\.global)?\.{access.types}"
    steps = [access.spelt("relaxed", scope) if access.opcode == "atom" else volatile]
    if order in RELEASING:
        steps.insert(0, barrier)
    if order in ACQUIRING and access.opcode != "st":
        steps.append(barrier)
    newer = ".*".join(f"({step})" for step in ordered(access, order, scope)).replace("(?s)", "")
    return [f"(?s){'.*'.join(steps)}|{newer}"]


def covering(success: str, failure: str) -> str:
    """The weakest order that one compare-and-swap instruction needs to serve both outcomes."""
    if "seq_cst" in (success, failure):
        return "seq_cst"
    if success in ACQUIRING or failure in ACQUIRING:
        return "acq_rel" if success in RELEASING else "acquire"
    return success


def other_scopes(scope: str) -> str:
    others = [name for name in ("cta", "cluster", "gpu", "sys") if name != scope]
    return rf"\.({'|'.join(others)})[.;]"
