"""The permissions without which macOS drops input in silence."""

import logging
import time

import HIServices

from jutsud.actions.finding import UnavailableError

log = logging.getLogger(__name__)

ANSWER_TIMEOUT_S = 40.0  # `jutsud start` gives the daemon a minute
_POLL_INTERVAL_S = 0.25


def not_allowed(to: str, permission: str) -> UnavailableError:
    return UnavailableError(
        f"macOS does not let jutsud {to}",
        f"in System Settings > Privacy & Security > {permission}, allow jutsud, or the terminal"
        " that you start it from",
    )


def is_trusted() -> bool:
    return bool(HIServices.AXIsProcessTrusted())


def require_accessibility() -> None:
    if not is_trusted():
        raise not_allowed("send keys", "Accessibility")


def ask_for_accessibility() -> None:
    """macOS reports no refusal. After the wait jutsud goes on, and a later yes still counts."""
    if HIServices.AXIsProcessTrustedWithOptions({HIServices.kAXTrustedCheckOptionPrompt: True}):
        return
    log.warning("Waiting for your answer: %s", not_allowed("send keys yet", "Accessibility"))
    deadline = time.monotonic() + ANSWER_TIMEOUT_S
    while not is_trusted() and time.monotonic() < deadline:
        time.sleep(_POLL_INTERVAL_S)
