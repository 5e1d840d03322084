"""What each command does to a fight, whatever its system."""
