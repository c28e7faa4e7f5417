"""Wayland: input through a virtual device of the kernel's."""
