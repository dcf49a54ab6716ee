"""The outbox: events are written in the transaction that causes them, and relayed or read from there."""
