"""Screen lockers that tell no service of the desktop what they do."""

# Each runs only while the screen is locked.
LOCKERS = frozenset({
    "alock", "gtklock", "hyprlock", "i3lock", "i3lock-color", "kscreenlocker_greet", "physlock",
    "sflock", "slimlock", "slock", "swaylock", "sxlock", "waylock", "xlock", "xsecurelock",
    "xtrlock", "xtrlock-pam",
})  # fmt: skip
