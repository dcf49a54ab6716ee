"""`heartkeep evaluate`: scripted conversations against a model, checked in code and optionally by a judge."""
