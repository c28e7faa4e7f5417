"""Casts to keys, mouse and programs, on their own thread, with a back end per system."""
