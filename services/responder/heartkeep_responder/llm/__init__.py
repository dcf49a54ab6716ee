"""Replies that a chat model writes: its prompt, and the checks on what it says."""
