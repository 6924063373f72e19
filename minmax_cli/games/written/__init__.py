"""Written trees."""
