"""The one error family."""


class Refusal(Exception):
    """Something was asked that cannot be done. The message is plain text for a player, and says what to do."""


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no fight here. The GM can press Start a fight, or use /surprise or /init.")
