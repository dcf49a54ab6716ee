"""`make stack`: the Compose deployment as local processes. It runs from a checkout, and is not in the wheel."""
