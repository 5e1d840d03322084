"""A prompt or form belongs to its moment, which is stamped on the end of its id."""

import re
from zlib import crc32


def stamped(custom_id: str, stop: int, sending: int) -> str:
    """`sending` makes the id new each time, because a client may show what it last saw under the same one."""
    return f"{read(custom_id)[0]}@{stop}.{sending % 16**8:x}"


def number(custom_id: str) -> int:
    """A component's number, which some clients go by instead. Those that Discord deals itself are small."""
    return 1000 + crc32(custom_id.encode()) % 2**30


def read(custom_id: str) -> tuple[str, int]:
    """The id as it was made, and its stop. One with no stamp is from before there were any."""
    found = re.fullmatch(r"(.*)@(\d{1,12})\.[0-9a-f]+", custom_id, re.ASCII | re.DOTALL)
    return (found[1], int(found[2])) if found else (custom_id, 0)
