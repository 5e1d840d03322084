"""Slash commands, one noun a file. They only translate options into actions."""
