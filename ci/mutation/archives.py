"""Takes the PTX out of an archive that `cudatest build` wrote under NVRTC, and packs it again after an edit."""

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
    ptx: str
    archive_format: bytes
    # The manifest of an archive that holds only this build.
    manifest: dict[str, Any]

    def pack(self, ptx: str, path: Path) -> None:
        code = compressed(ptx.encode())
        artifact = self.manifest["sections"][0]["cases"][0]["artifacts"][0]
        artifact["hash"] = blake3(code).hexdigest()
        manifest = compressed(json.dumps(self.manifest).encode())
        members = {
            FORMAT_MEMBER: self.archive_format,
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


def decompressed(content: bytes) -> str:
    return bytes(ZstdDecompressor().decompressobj().decompress(content)).decode()


def read_builds(path: Path) -> list[Build]:
    """The tests that have code to run."""
    with tarfile.open(path) as archive:
        members = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    manifest = json.loads(decompressed(next(content for name, content in members.items() if "manifest/" in name)))
    builds = []
    for section in manifest["sections"]:
        for case in section["cases"]:
            for artifact in (artifact for artifact in case["artifacts"] if artifact["name"].endswith(".ptx")):
                alone = {**manifest, "sections": [{**section, "cases": [{**case, "artifacts": [artifact]}]}]}
                name = f"{section['suite']}/{case['case']['test']} (sm {section['axes']['sm']})"
                builds.append(
                    Build(name, decompressed(members[f"files/{artifact['hash']}"]), members[FORMAT_MEMBER], alone)
                )
    return builds
