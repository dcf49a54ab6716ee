"""What belongs to the whole installation rather than to one user."""
