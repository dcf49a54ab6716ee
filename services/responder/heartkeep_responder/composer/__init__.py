"""Replies that code writes: support, answers about memory, and the sentences that it adds to a model's."""
