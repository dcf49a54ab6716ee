"""What a reply may bring up, and in how much detail."""
