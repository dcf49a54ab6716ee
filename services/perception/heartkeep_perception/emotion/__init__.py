"""How the person feels, and what they want from the reply."""
