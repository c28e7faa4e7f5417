"""The practice window, where calibrating and teaching start too."""
