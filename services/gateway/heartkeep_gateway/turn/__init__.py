"""One turn of a conversation, from admitting the message to announcing what happened."""
