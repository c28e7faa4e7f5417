"""Measures the models on people they never saw."""
