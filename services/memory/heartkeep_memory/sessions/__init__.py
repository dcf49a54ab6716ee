"""Opening and ending sessions, and their summaries."""
