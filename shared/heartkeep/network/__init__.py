"""The one learned reader. Perception reads messages with it, and memory compares their meanings."""
