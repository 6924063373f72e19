"""The results as text for a terminal. Only this package uses Rich."""
