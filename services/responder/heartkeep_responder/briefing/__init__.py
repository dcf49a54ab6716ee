"""What a chat model is told of a person before any message."""
