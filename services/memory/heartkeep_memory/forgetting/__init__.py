"""Forgetting, correcting and erasing: what goes, and clearing it out of every store."""
