"""The text toolkit that every service shares."""
