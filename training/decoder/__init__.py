"""Fits and judges the decoder on traces: what vision made of the corpus, with no pixels."""
