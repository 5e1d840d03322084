"""/roll."""

from bot.render.messages import Message, Reply
from rules import Formula
from rules.words import working


def rolled(formula: Formula, faces: list[int]) -> Reply:
    total = sum(faces) + formula.bonus
    sum_shown = working(str(faces[0]), *((n, "") for n in (*faces[1:], formula.bonus))) if faces else ""
    steps = f"{sum_shown} = " if " " in sum_shown else ""
    return Reply([Message(f"🎲 {formula}: {steps}**{total}**")], public=True)
