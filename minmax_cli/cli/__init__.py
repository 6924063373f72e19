"""The command line. Only this package uses Click.

A command imports what it needs when it runs, since importing takes longer than most answers.
"""
