"""What the `recognizer` setting chooses between. These load models, which `sequence` never does."""
