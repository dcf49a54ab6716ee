"""How the network relates one text to another, and the lines that its probabilities must cross."""
