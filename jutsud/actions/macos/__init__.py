"""macOS: input as Quartz events."""
