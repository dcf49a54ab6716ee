"""The public routes. They translate HTTP, and leave decisions to the services."""
