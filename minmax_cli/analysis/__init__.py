"""What the commands ask of the engine, as plain data."""
