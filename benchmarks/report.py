"""A measure's result, as a row of a Markdown table."""

from typing import NamedTuple

HEADER = "| measure | measured | against | required | aim | met |\n|---|---|---|---|---|---|"


class Result(NamedTuple):
    measure: str
    measured: str
    against: str
    required: str
    aim: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:-1])} | {'yes' if self.met else '**no**'} |"


def ratio(measure: str, seconds: float, baseline: float, required: float, aim: float) -> Result:
    times = seconds / baseline
    measured = f"{times:.2f}× ({seconds * 1000:.1f} ms)"
    return Result(measure, measured, f"{baseline * 1000:.1f} ms", f"{required}×", f"{aim}×", times <= required)
