"""What openers and check-ins draw on, and the check-ins that were made."""
