"""The Keras models that ship."""
