"""The permissions without which macOS drops input in silence."""

import HIServices

from jutsud.actions.finding import UnavailableError


def not_allowed(to: str, permission: str) -> UnavailableError:
    return UnavailableError(
        f"macOS does not let jutsud {to}",
        f"in System Settings > Privacy & Security > {permission}, allow the program that starts"
        " jutsud (your terminal, or Python for the service), then start jutsud again",
    )


def require_accessibility() -> None:
    if not HIServices.AXIsProcessTrusted():
        raise not_allowed("send keys", "Accessibility")
