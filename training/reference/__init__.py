"""The models that the project starts from, built as their authors describe, to measure ours by."""
