"""OpenAI's chat protocol, as chat clients really use it."""
