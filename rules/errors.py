"""The one error family."""


class Refusal(Exception):
    """Something was asked that cannot be done. The message is plain text for a player, and says what to do."""
