"""Webhooks: an event is queued in the transaction that causes it, and sent until the receiver accepts it."""
