"""Each user's risk state, kept where a restart cannot lose it. It holds no text, and needs no stored user."""
