"""Rendering, training, evaluation and export. Imports jutsud, never the reverse."""
