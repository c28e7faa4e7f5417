"""Speed and memory, measured. The figures are in docs/figures.md."""
