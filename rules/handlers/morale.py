"""When a group should check morale: at its first loss, and when it is halved."""

from collections import defaultdict

from rules.combatant import Combatant
from rules.encounter import MoraleCheck
from rules.play import Play


def note_losses(play: Play) -> None:
    groups: dict[str, list[Combatant]] = defaultdict(list)
    for c in play.combatants.values():
        if c.group and not c.hidden:
            groups[c.group].append(c)
    for name, members in groups.items():
        lost = sum(not c.standing for c in members)
        halved = lost * 2 >= len(members)
        told = any(check.group == name and check.halved >= halved for check in play.morale_checks)
        if lost and not told and any(c.standing and not c.stopped for c in members):
            play.morale_checks += (MoraleCheck(group=name, halved=halved, morale=members[0].figures.morale),)
