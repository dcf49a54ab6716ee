"""Memory cards: what they are made from, and adding, merging and listing them."""
