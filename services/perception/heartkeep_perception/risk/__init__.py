"""Whether anyone is in danger, and how carefully the message must be handled."""
