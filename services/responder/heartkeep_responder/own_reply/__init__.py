"""Replies that an app writes: what it is handed, and the checks on what comes back."""
