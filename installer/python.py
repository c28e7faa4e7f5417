"""A private Python and the C++ runtime, from conda-forge's Windows packages."""

import shutil
import subprocess
from pathlib import Path

from installer import PYTHON_VERSION

# Patterns of files, all of which go beside python.exe, where Windows looks first.
_PROGRAMS = [
    "python*.exe",
    "python*.dll",
    "msvcp140*.dll",
    "vcruntime140*.dll",
    "concrt140.dll",
    "ucrtbase.dll",
    "Library/bin/ffi*.dll",
    "Library/bin/lib*.dll",
    "Library/bin/zlib*.dll",
]
_UNUSED = shutil.ignore_patterns(
    *["__pycache__", "site-packages", "test", "ensurepip", "venv", "pydoc_data", "idlelib"],
    *["tkinter", "turtle*", "sqlite3", "_tkinter.pyd", "_sqlite3.pyd", "_test*.pyd", "xx*.pyd"],
    "_wmi.pyd",  # `platform` does without it, and crashes with it under Wine 8
)
UNUSED_PACKAGES = {
    "ca-certificates",
    "libsqlite",
    "pip",
    "python_abi",
    "tk",
    "tzdata",
    "vc",
    "vcomp14",
}


def fetch(conda: Path) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(conda)]
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, *source, f"python={PYTHON_VERSION}"], check=True)


def assemble(conda: Path, runtime: Path) -> None:
    for folder in ("Lib", "DLLs"):
        shutil.copytree(conda / folder, runtime / folder, ignore=_UNUSED)
    for pattern in _PROGRAMS:
        for file in conda.glob(pattern):
            shutil.copy(file, runtime)
    # With this file, Python ignores PYTHONPATH, the registry and any other Python on the PC.
    search_path = runtime / f"python{PYTHON_VERSION.replace('.', '')}._pth"
    search_path.write_text(".\nDLLs\nLib\nLib\\site-packages\n", encoding="ascii")
