"""Who has been silent for long enough to be erased."""
