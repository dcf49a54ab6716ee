"""What a running service needs: settings, logs, HTTP, RPC, streams, the encoder and the language model."""
