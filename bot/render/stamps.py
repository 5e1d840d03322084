"""A prompt or form belongs to its moment, which is stamped on the end of its id."""

import re


def stamped(custom_id: str, stop: int, sending: int) -> str:
    """`sending` makes the id new each time, because a client may show what it last saw under the same one."""
    return f"{read(custom_id)[0]}@{stop}.{sending % 16**8:x}"


def read(custom_id: str) -> tuple[str, int]:
    """The id as it was made, and its stop. One with no stamp is from before there were any."""
    found = re.fullmatch(r"(.*)@(\d{1,12})\.[0-9a-f]+", custom_id, re.ASCII | re.DOTALL)
    return (found[1], int(found[2])) if found else (custom_id, 0)
