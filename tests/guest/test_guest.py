"""Runs the tests of inside/ on a real kernel, all in one boot, and reports each as its own."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.guest import machine

INSIDE = Path(__file__).parent / "inside"
PYTEST = [
    *("env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", f"PYTHONPATH={machine.REPOSITORY}"),
    *(sys.executable, "-m", "pytest", "-v", "--color=no", "--tb=short", "--durations=0"),
    *("-c", "/dev/null", f"--rootdir={INSIDE}", f"--confcutdir={INSIDE}"),
    *("-p", "no:cacheprovider", "--import-mode=importlib", "-o", "junit_logging=all"),
]
TESTS = {
    name: f"{file}::test_{name}"
    for file in sorted(INSIDE.glob("test_*.py"))
    for name in re.findall(r"^def test_(\w+)", file.read_text(encoding="utf-8"), re.MULTILINE)
}


@pytest.fixture(scope="module")
def results(request, need, missing, tmp_path_factory):
    """Of the tests that were selected out here."""
    need(*machine.PROGRAMS)
    if not machine.KERNEL.exists():
        missing("there is no kernel to boot: run tests/guest/fetch-kernel")
    ours = [item for item in request.session.items if item.path == request.path]
    names, good = [item.callspec.params["name"] for item in ours], []
    # A busy host can hold the guest up, so what fails gets one more boot, always emulated.
    accelerators = machine.accelerators(tmp_path_factory.mktemp("trial"))
    for accelerator in (accelerators[0], accelerators[-1]):
        tests = [TESTS[name] for name in names]
        folder = tmp_path_factory.mktemp("guest")
        report = folder / "report.xml"
        console = machine.run([*PYTEST, f"--junitxml={report}", *tests], folder, accelerator)
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
        good += filter(passed, cases)
        names = [name for name in names if f"test_{name}" not in {c.get("name") for c in good}]
        if not names:
            break
    assert cases, console
    return good + [case for case in cases if not passed(case)]


def passed(case):
    return all(case.find(kind) is None for kind in ("failure", "error", "skipped"))


@pytest.mark.timeout(machine.LONGEST_S)
@pytest.mark.parametrize("name", TESTS)
def test_in_the_guest(results, name):
    cases = [case for case in results if case.get("name") == f"test_{name}"]
    for case in cases or results:  # with no case of its own, a file failed to import
        if not passed(case):
            pytest.fail("\n".join(case.itertext()), pytrace=False)
    assert cases, "it did not run"
