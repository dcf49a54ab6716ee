"""A chat model reads stored messages in batches, off the reply path, and code keeps what their words bear out."""
