"""Frame to observation: where the hands are, their landmarks and a score per sign."""
