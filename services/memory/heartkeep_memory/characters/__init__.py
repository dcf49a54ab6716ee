"""The characters that the operator has stored. They belong to no user."""
