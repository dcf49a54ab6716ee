"""The network's scores for a message, and the stretches of text that they mark."""
