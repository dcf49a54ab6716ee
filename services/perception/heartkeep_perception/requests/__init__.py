"""What a message asks of memory, and the bounds that it sets."""
