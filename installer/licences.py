"""The licence of everything in the installer, gathered in one folder."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import PathDistribution
from pathlib import Path

from installer import ROOT, python

# Debian's copies, for packages that name one of these and do not carry its text.
_COMMON = [Path("/usr/share/common-licenses", name) for name in ("Apache-2.0", "GPL-3", "LGPL-3")]
_NSIS = Path("/usr/share/doc/nsis-common/copyright")
_LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_INTRODUCTION = """\
jutsud carries the software below. Each folder here holds the licence texts of one package; those
that several share are in "common". The libraries are unchanged, and may be replaced by other builds
in the folder above. Each one's page, where it came from, leads to its source.

The models' sources and terms are in model-card.md. MediaPipe's models are under Apache-2.0.

"""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    source: str
    texts: list[Path]


def gather(conda: Path, site: Path, folder: Path) -> None:
    _copy([*_COMMON], folder / "common")
    shutil.copy(ROOT / "models" / "README.md", folder / "model-card.md")
    nsis = Package("NSIS", "3", "Zlib", "Debian", [_NSIS])
    lines = []
    for package in [*_from_conda(conda), *_from_wheels(site), nsis]:
        if not package.texts and not re.search("Apache|GPL", package.licence):
            raise RuntimeError(f"{package.name} carries no licence text, and names no common one")
        _copy(package.texts, folder / package.name)
        lines.append(
            f"{package.name} {package.version}, from {package.source}: {package.licence}\n"
        )
    (folder / "README.txt").write_text(_INTRODUCTION + "".join(lines), "utf-8", newline="\r\n")


def _from_conda(conda: Path) -> Iterator[Package]:
    for record in sorted(conda.glob("conda-meta/*.json")):
        about = json.loads(record.read_bytes())
        if (name := about["name"]) not in python.UNUSED_PACKAGES:
            texts = _files(Path(about["extracted_package_dir"], "info", "licenses"))
            yield Package(name, about["version"], about["license"], "conda-forge", texts)


def _from_wheels(site: Path) -> Iterator[Package]:
    for folder in sorted(site.glob("*.dist-info")):
        wheel = PathDistribution(folder)
        about = wheel.metadata
        if (name := about["Name"]) != "jutsud":
            named = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
            licence = named[0].splitlines()[0] if named and named[0] else "see its folder"
            carried = {*_files(folder), *(site / file for file in wheel.files or [])}
            texts = [f for f in sorted(carried) if _LICENCE_FILE.match(f.name) and f.is_file()]
            texts += [f for f in _files(folder / "licenses") if f not in texts]
            yield Package(name, about["Version"], licence, "PyPI", texts)


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _copy(texts: list[Path], folder: Path) -> None:
    """Numbered, as a package may have many of one name."""
    for number, text in enumerate(texts, 1):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, folder / f"{number}-{text.name.removesuffix('.txt')}.txt")
