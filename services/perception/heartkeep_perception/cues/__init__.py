"""Rules that find what a message states, what it asks of memory, and how it answers the last reply."""

from heartkeep_perception.cues.finding import find_cues

__all__ = ["find_cues"]
