"""Hand signs in front of a webcam press keys."""
