"""Other programs' protocols, translated to and from a turn."""
