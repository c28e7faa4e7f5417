"""Observations to signs to casts. Pure: time comes in with the data."""
