"""One user's settings, switches and safety plan, and their latest state."""
