"""What the companion says first: openers and check-ins."""
