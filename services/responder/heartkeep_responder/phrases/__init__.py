"""The phrase files, one for each language and one for the prompt, and the code that picks from them."""
