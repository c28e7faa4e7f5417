"""Training pictures for the detector and the crop network, made afresh for each step."""
