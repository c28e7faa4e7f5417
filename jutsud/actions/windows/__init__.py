"""Windows: input as scan codes."""
