import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEMO_CASTS = ["clone", "fireball", "play_pause"]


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
