"""Facts that a chat model finds in a message, off the reply path."""
