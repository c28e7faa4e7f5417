"""jutsud and its locked dependencies, as Windows wheels, less what it never loads."""

import hashlib
import io
import os
import re
import shutil
import subprocess
import tarfile
import tomllib
import urllib.request
from pathlib import Path

from installer import PYTHON_VERSION, ROOT

UV = os.environ.get("UV", "uv")
# The last Qt that starts under Wine 8, where the installer is tested.
_QT = ["pyside6-essentials==6.9.3", "shiboken6==6.9.3"]
_QT_PLUGINS = [
    "platforms/qwindows.dll",
    "styles/qmodernwindowsstyle.dll",
    "iconengines/qsvgicon.dll",
    *(f"imageformats/q{kind}.dll" for kind in ("gif", "ico", "jpeg", "svg", "webp")),
]
_UNUSED = [
    "bin",
    "ai_edge_litert/libLiteRtWebGpuAccelerator.dll",
    "numpy/**/tests",
    "**/__pycache__",
    "**/*.pyi",
    "**/*.lib",
    # One copy of the C++ runtime serves: the newest, beside python.exe.
    *(f"shiboken6/{name}*.dll" for name in ("concrt", "msvcp", "vc")),
]


def install(site: Path, scratch: Path) -> None:
    locked = scratch / "locked.txt"
    export = ["--frozen", "--no-dev", "--no-emit-project", "--prune", "pyside6-essentials"]
    _uv("export", *export, "--output-file", locked)
    _uv("build", "--wheel", "--out-dir", scratch)
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    options = ["--no-config", "--no-deps", "--only-binary", ":all:", "--link-mode", "copy"]
    wanted = ["-r", locked, *_QT, *scratch.glob("jutsud-*.whl")]
    _uv("pip", "install", "--target", site, *target, *options, *wanted)
    for origin in site.glob("*.dist-info/direct_url.json"):
        origin.unlink()  # names a folder of the machine that built this
    _add_vgamepad(site)


def prune(site: Path) -> None:
    for pattern in _UNUSED:
        for unused in list(site.glob(pattern)):
            if unused.is_dir():
                shutil.rmtree(unused)
            else:
                unused.unlink()
    _prune_qt(site)


def _prune_qt(site: Path) -> None:
    source = "".join(file.read_text(encoding="utf-8") for file in site.glob("jutsud/**/*.py"))
    modules = {"Svg", *re.findall(r"PySide6\.Qt(\w+)", source)}
    qt = site / "PySide6"
    kept = {
        *qt.glob("*.py"),
        *qt.glob("support/*.py"),
        qt / "pyside6.abi3.dll",
        *(qt / f"Qt{module}.pyd" for module in modules),
        *(qt / f"Qt6{module}.dll" for module in modules),
        *(qt / "plugins" / plugin for plugin in _QT_PLUGINS),
    }
    for entry in sorted(qt.rglob("*"), reverse=True):  # a folder comes after what is in it
        if entry.is_file() and entry not in kept:
            entry.unlink()
        elif entry.is_dir() and not any(entry.iterdir()):
            entry.rmdir()


def _add_vgamepad(site: Path) -> None:
    """It has no wheel, and its setup.py installs a driver. This takes the library alone."""
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    (package,) = (entry for entry in lock["package"] if entry["name"] == "vgamepad")
    with urllib.request.urlopen(package["sdist"]["url"], timeout=120) as response:
        source = response.read()
    if f"sha256:{hashlib.sha256(source).hexdigest()}" != package["sdist"]["hash"]:
        raise RuntimeError("vgamepad does not have the SHA-256 that uv.lock gives")
    about = f"vgamepad-{package['version']}.dist-info"
    renamed = {"PKG-INFO": f"{about}/METADATA", "LICENSE": f"{about}/LICENSE"}
    with tarfile.open(fileobj=io.BytesIO(source)) as archive:
        for member in archive:
            name = member.name.partition("/")[2]
            is_library = re.fullmatch(r"vgamepad/[\w/]+(\.py|x64/ViGEmClient\.dll)", name)
            if (is_library or name in renamed) and (content := archive.extractfile(member)):
                file = site / renamed.get(name, name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())


def _uv(*arguments: object) -> None:
    subprocess.run([UV, "--quiet", *map(str, arguments)], cwd=ROOT, check=True)
