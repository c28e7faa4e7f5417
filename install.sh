#!/bin/sh
# Installs jutsud for this user on Linux or macOS, as a uv tool, and adds its launcher.
# Run it again to upgrade. docs/install.md says how to undo it.
set -eu
cd "$(dirname "$0")"

python3 -m venv .tools
.tools/bin/pip install --quiet uv
uv=$PWD/.tools/bin/uv

if [ "$(uname -s)" = Linux ] && [ "$(uname -m)" != x86_64 ]; then
    echo "Compiling evdev, which has no wheel for this processor. That takes a C compiler."
fi
# uv downloads a Python where none here fits. No other dependency may compile.
UV_NO_BINARY_PACKAGE="jutsud evdev" "$uv" tool install --quiet --force --no-build \
    --reinstall-package jutsud --python '>=3.11,<3.15' .
"$("$uv" tool dir --bin)/jutsud" service launcher
"$uv" tool update-shell --quiet || true # fails where the shell's files name that folder already
echo "Installed. Open jutsud from your applications menu, or type jutsud in a new terminal."
