"""What happens, in any system. The systems say when."""
