#!/usr/bin/env python3
"""Checks that a program, and each shared library embedded in it, runs with a given glibc."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# The header of a 64-bit, little-endian ELF file that is an executable or a shared library.
ELF_HEADER = re.compile(rb"\x7fELF\x02\x01\x01[\x00\x03]\x00{8}[\x02\x03]\x00..\x01\x00\x00\x00", re.DOTALL)
# The emulator, and the library that cudatest preloads into compilers.
LEAST_EMBEDDED = 2


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def complaints(image: bytes, glibc: str) -> list[str]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(image)
        file.flush()
        command = ["readelf", "--wide", "--dyn-syms", "--version-info", file.name]
        listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    needed = set(re.findall(r"Name: GLIBC_(\S+)", listing))
    if not needed:
        return ["no version of glibc could be read"]
    too_new = [version for version in needed if not version[0].isdigit() or numbers(version) > numbers(glibc)]
    # A shared library links even if the old glibc lacks a function. That function is then left without a version.
    unresolved = re.findall(r"GLOBAL +DEFAULT +UND ([^@\s]+)$", listing, re.MULTILINE)
    return [f"needs GLIBC_{version}" for version in sorted(too_new)] + [f"lacks {name}" for name in unresolved]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glibc", help="such as 2.28")
    parser.add_argument("program", type=Path)
    args = parser.parse_args()
    content = args.program.read_bytes()
    offsets = [header.start() for header in ELF_HEADER.finditer(content)]
    failed = len(offsets) < 1 + LEAST_EMBEDDED
    if failed:
        print(f"{args.program} should hold at least {LEAST_EMBEDDED} embedded libraries")
    for offset in offsets:
        found = complaints(content[offset:], args.glibc)
        name = f"the library at byte {offset}" if offset else "the program"
        print(f"{name}: {', '.join(found) or f'runs with glibc {args.glibc}'}")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
