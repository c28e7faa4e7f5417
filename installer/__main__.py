"""`python -m installer`: needs makensis, micromamba and uv on the PATH."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image

from installer import ROOT, licences, packages, python

MAX_SIZE_MB = 150
_HERE = Path(__file__).parent


def build(setup: Path, scratch: Path) -> None:
    conda, runtime = scratch / "conda", scratch / "runtime"
    python.fetch(conda)
    python.assemble(conda, runtime)
    site = runtime / "Lib" / "site-packages"
    packages.install(site, scratch)
    packages.prune(site)
    licences.gather(conda, site, runtime / "licences")
    shutil.copy(_HERE / "close_jutsud.py", runtime)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    size = sum(file.stat().st_size for file in runtime.rglob("*") if file.is_file())
    defines = {
        "VERSION": project["version"],
        "FILES": runtime,
        "SIZE_KB": size // 1024,
        "ICON": site / "jutsud" / "data" / "icon.ico",
        "BANNER": _draw_banner(site / "jutsud" / "data" / "signs", scratch / "banner.bmp"),
        "SETUP": setup,
    }
    setup.parent.mkdir(parents=True, exist_ok=True)
    options = [f"-D{name}={value}" for name, value in defines.items()]
    subprocess.run(["makensis", "-V2", "-WX", *options, _HERE / "setup.nsi"], check=True)


def _draw_banner(signs: Path, file: Path) -> Path:
    """Three seals down the side of the first and last pages."""
    banner = Image.new("RGB", (328, 628), "#232031")  # twice NSIS's size, for dense screens
    for row, sign in enumerate(["ram", "snake", "tiger"]):
        picture = Image.open(signs / f"{sign}.png").convert("RGBA").resize((190, 190))
        banner.paste(picture, (69, 19 + 200 * row), picture)
    banner.save(file)
    return file


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m installer", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist" / "jutsud-setup.exe")
    setup = parser.parse_args().out.absolute()
    for program in ("makensis", "micromamba", packages.UV):
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. docs/install.md lists what the build needs.")
    with tempfile.TemporaryDirectory() as scratch:
        build(setup, Path(scratch))
    size_mb = setup.stat().st_size / 1e6
    print(f"{setup}: {size_mb:.0f} MB")
    if size_mb > MAX_SIZE_MB:
        sys.exit(f"That is over the limit of {MAX_SIZE_MB} MB.")


if __name__ == "__main__":
    main()
