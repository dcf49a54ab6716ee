"""The pydantic models that cross a boundary: between services, or out through the public API."""
