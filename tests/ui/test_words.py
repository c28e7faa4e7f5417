import ast
from pathlib import Path

import pytest

import jutsud
from jutsud.table.keys import ALL_NAMES
from jutsud.ui.words import commands_in, key_label, plain


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Plug one in, or try `jutsud demo`, which needs none.", "Plug one in."),
        ("It stopped. See `jutsud log`.", "It stopped."),
        (
            "unknown sign 'x'; `jutsud signs` lists them, and `jutsud teach` adds one",
            "unknown sign 'x'.",
        ),
        ("Set `camera` to 2.", "Set camera to 2."),
        ("Run `sudo usermod -aG input $USER`. Log in again.", "Log in again."),
        ("It waits for 'a `b c` max_gap'.", "It waits for 'a `b c` max_gap'."),
        (
            "It's on until max_gap ends, isn't it?",
            "It's on until the time between signs ends, isn't it?",
        ),
        ("The ` key is stuck.\nTry again.", "The ` key is stuck.\nTry again."),
    ],
)
def test_a_message_loses_its_commands_and_nothing_else(message, shown):
    assert plain(message) == shown


def test_a_name_is_never_offered_as_a_fix():
    assert commands_in("'`echo hi`' failed. Run `sudo modprobe uinput`.") == [
        "sudo modprobe uinput"
    ]


def test_no_message_in_the_package_keeps_a_command():
    texts = []
    for file in Path(jutsud.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
                texts.append(
                    "".join(p.value if isinstance(p, ast.Constant) else "x" for p in parts)
                )
    advising = [text for text in texts if "\n" not in text and commands_in(text)]
    assert len(advising) > 20
    assert [text for text in advising if text.count("`") % 2 == 0 and "`" in plain(text)] == []


def test_no_two_controls_have_one_label():
    labels = [key_label(name) for name in ALL_NAMES]
    assert len(set(labels)) == len(labels)
    assert not any("_" in label for label in labels)
