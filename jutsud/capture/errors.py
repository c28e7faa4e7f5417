"""Why a camera gives no frames."""

from jutsud.errors import JutsudError


class CameraError(JutsudError):
    """The camera is missing, forbidden, frozen or unplugged. Trying again may help."""


class CameraBusyError(CameraError):
    """The camera is there, and may well work in a while with no change to jutsud's settings."""
