"""What every command shows things with: the console, tables, boards, keys and files."""
