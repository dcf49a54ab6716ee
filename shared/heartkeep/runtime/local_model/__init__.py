"""A chat model that Heartkeep fetches and runs itself. `client` and `hosting` import without the `local` extra."""
