"""Imports: decode a file, validate all of it, then have perception read it and memory store it."""
