"""Heartkeep: the self-hosted backend of an emotional-support companion."""

__version__ = "0.1.0"
