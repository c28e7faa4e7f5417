import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEMO_CASTS = ["clone", "fireball", "play_pause"]
# Imports every module that this system can, then asks each command for its help.
IMPORT_EVERYTHING = """
import contextlib, importlib, pkgutil, re, sys
import jutsud, jutsud.cli, typer
foreign = {"linux": "windows|macos", "darwin": "windows|x11|wayland|linux"}
foreign = foreign.get(sys.platform, "macos|x11|wayland|linux")
for module in pkgutil.walk_packages(jutsud.__path__, "jutsud.", onerror=lambda name: None):
    if not re.search(foreign + "|__main__", module.name):
        importlib.import_module(module.name)
for command in typer.main.get_command(jutsud.cli.app).commands:
    assert jutsud.cli.app([command, "--help"], standalone_mode=False) == 0
"""


def run(*command, **options):
    """Its standard output. It must succeed."""
    done = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def casts(output):
    events = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    return [event["jutsu"] for event in events if event["event"] == "cast"]
