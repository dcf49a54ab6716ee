"""The cards that a briefing is made from, and the session that follows it in a prompt."""
