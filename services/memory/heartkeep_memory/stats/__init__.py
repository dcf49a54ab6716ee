"""Counts by day, and the list of users."""
