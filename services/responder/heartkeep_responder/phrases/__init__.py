"""The phrase files, and the code that looks a message up in them."""
