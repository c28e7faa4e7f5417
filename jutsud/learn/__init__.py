"""Calibration and taught signs: recording them, fitting them and keeping them."""
