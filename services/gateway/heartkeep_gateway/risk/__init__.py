"""Each user's risk state between turns, and the events that announce it."""
