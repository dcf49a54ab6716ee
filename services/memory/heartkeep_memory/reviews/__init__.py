"""One review for each spell of risk, for the operator. Like the risk state, it needs no stored user."""
