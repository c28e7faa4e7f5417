"""The engine that wires the stages together, its control socket and the service."""
