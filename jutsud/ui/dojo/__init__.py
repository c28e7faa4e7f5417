"""The stage on which jutsus are practised and lessons are given."""
