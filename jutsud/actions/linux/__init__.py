"""What X11 and Wayland share: XKB layouts, uinput devices and the login session."""
