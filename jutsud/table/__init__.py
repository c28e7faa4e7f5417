"""The YAML table: model, loading, errors, schema."""
