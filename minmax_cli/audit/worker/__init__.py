"""The process in which a user's Python file is loaded, called and watched."""
