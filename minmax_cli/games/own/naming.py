"""How --game names a file, and perhaps one class in it."""

FILE_AND_CLASS = r"(?is)(.*\.py)(?::(\w+))?"
