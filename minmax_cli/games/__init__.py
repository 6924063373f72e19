"""A folder for each game. Nothing but `registry` imports one."""
