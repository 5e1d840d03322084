"""What happens when someone acts, in every system. The systems say when."""
