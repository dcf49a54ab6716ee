"""The vocabulary and sentence rules that perception and memory must agree on."""
