"""The group of commands, and what they share.

A command imports what it needs when it runs, since importing takes longer than most answers.
"""
