"""What a message tells that is worth keeping, in the user's own words."""
