"""What `play` shows, and what its keys do. It never touches the terminal, which `cli` does."""
