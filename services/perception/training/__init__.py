"""Builds the weights that the perception service ships. Not part of the wheel."""
