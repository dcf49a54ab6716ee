"""Loading what a turn needs, storing it, and the history."""
