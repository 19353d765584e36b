"""Takes the PTX, or the program that holds it, out of an archive, and packs it again after an edit."""

import io
import json
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blake3 import blake3
from zstandard import ZstdCompressor, ZstdDecompressor

FORMAT_MEMBER = "cudatest-archive"


@dataclass(eq=False)
class Build:
    """One test, built for one SM."""

    name: str
    # One character for each byte.
    code: str
    # The members that an archive needs besides the code and its manifest.
    other_members: dict[str, bytes]
    # The manifest of an archive that holds only this build.
    manifest: dict[str, Any]

    def pack(self, edited: str, path: Path) -> None:
        code = compressed(edited.encode("latin-1"))
        artifact = self.manifest["sections"][0]["cases"][0]["artifacts"][0]
        artifact["hash"] = blake3(code).hexdigest()
        manifest = compressed(json.dumps(self.manifest).encode())
        members = {
            **self.other_members,
            f"files/{artifact['hash']}": code,
            f"manifest/{blake3(manifest).hexdigest()}": manifest,
        }
        with tarfile.open(path, "w", format=tarfile.GNU_FORMAT) as archive:
            for name, content in members.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))


def compressed(content: bytes) -> bytes:
    return bytes(ZstdCompressor(level=1).compress(content))


def decompressed(content: bytes) -> bytes:
    return bytes(ZstdDecompressor().decompressobj().decompress(content))


def read_builds(path: Path) -> list[Build]:
    """The tests that have code to run."""
    with tarfile.open(path) as archive:
        members = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    manifest = json.loads(decompressed(next(content for name, content in members.items() if "manifest/" in name)))
    builds = []
    for section in manifest["sections"]:
        needed = [FORMAT_MEMBER, *(f"files/{library['hash']}" for library in section["libraries"])]
        for case in section["cases"]:
            for artifact in (each for each in case["artifacts"] if each["name"].endswith((".ptx", "program"))):
                alone = {**manifest, "sections": [{**section, "cases": [{**case, "artifacts": [artifact]}]}]}
                name = f"{section['suite']}/{case['case']['test']} (sm {section['axes']['sm']})"
                code = decompressed(members[f"files/{artifact['hash']}"]).decode("latin-1")
                builds.append(Build(name, code, {member: members[member] for member in needed}, alone))
    return builds
