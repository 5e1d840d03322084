"""Who is in the fight, and under what name."""

from itertools import count
from zlib import crc32

from rules import limits
from rules.combatant import PARTY, Combatant, Foes
from rules.commands import Add, Enter, Remove
from rules.dice import Formula
from rules.encounter import Phase
from rules.errors import Refusal
from rules.events import Kind
from rules.figures import Figures
from rules.handlers import harm, initiative
from rules.play import Play
from rules.words import capital, fold, singular, tidy


def enter(play: Play, command: Enter) -> None:
    for character in command.characters:
        sheet = {"owner": character.owner, "figures": character.figures, "henchman": character.henchman}
        namesake = _named(play, character.name)
        if namesake and namesake.owner is not None:
            c = play.update(namesake, **sheet, gone=False)
            if namesake.gone:
                play.tell(Kind.JOINED, play.update(c, free_from=play.tick + 1), text=c.side)
            wounds = c.wounds if command.keep_wounds else character.wounds
            if wounds != c.wounds:
                play.tell(Kind.SHEET, c, text=f"wounds {wounds}")
        else:
            c = _seat(play, tidy(character.name), side=PARTY, repertoire=character.repertoire, **sheet)
            wounds = character.wounds
        if wounds != c.wounds or (c.hp is not None and c.hp <= 0):
            harm.set_wounds(play, c, wounds)


def add(play: Play, command: Add) -> None:
    if len(play.combatants) + sum(foes.count for foes in command.foes) > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Bring in fewer.")
    faces = {}
    for foes in command.foes:
        group = capital(tidy(foes.name)) if foes.count > 1 else None
        sides = {fold(c.side): c.side for c in play.combatants.values()} | {PARTY: PARTY}
        side = sides.get(fold(foes.side)) or tidy(foes.side, "A side's name").lower()
        if group and any(c.group == group and c.side != side and not c.hidden for c in play.combatants.values()):
            group = f"{group} ({side[:12]})"
        for place, name in enumerate(_names(play, foes)):
            c = _seat(play, name, side=side, group=group, hidden=foes.hidden, distance=foes.distance)
            play.update(c, figures=_figures(play, c, foes, place))
            if foes.face is not None:
                faces[c.id] = foes.face
    if faces and play.phase is Phase.SURPRISE:
        raise Refusal("There is no initiative during surprise. Add them without rolls.")
    if faces:
        initiative.throw_for(play, (), faces)


def remove(play: Play, command: Remove) -> None:
    for c in play.find(command.who):
        play.tell(Kind.REMOVED, c, text=command.how)
        harm.take_out(play, c, gone=True)


def _figures(play: Play, c: Combatant, foes: Foes, place: int) -> Figures:
    figures, hit_dice = foes.figures, foes.hit_dice
    if hit_dice and figures.thac0 is None:
        figures = figures.but(thac0=hit_dice.thac0)
    if foes.hit_points:
        return figures.but(hp=foes.hit_points[place % len(foes.hit_points)])
    formula = Formula.parse(foes.hp_roll) if foes.hp_roll else hit_dice.hit_points if hit_dice else None
    if formula and figures.hp is None:
        return figures.but(hp=min(limits.HIT_POINTS, max(1, formula.roll(play.dice, f"hp/{c.id}"))))
    return figures


def _names(play: Play, foes: Foes) -> list[str]:
    """Number on from the last of their kind. Only the hidden count the hidden, so that no gap gives one away."""
    taken = {fold(c.name) for c in play.combatants.values() if foes.hidden or not c.hidden}
    stem = capital(tidy(foes.name) if foes.count == 1 else singular(tidy(foes.name)))
    if foes.count == 1 and not {fold(stem), fold(f"{stem} 1")} & taken:
        return [stem]
    free = (f"{stem} {n}" for n in count(2 if fold(stem) in taken else 1) if fold(f"{stem} {n}") not in taken)
    return [next(free) for _ in range(foes.count)]


def _named(play: Play, name: str) -> Combatant | None:
    key = fold(name)
    return next((c for c in play.combatants.values() if fold(c.name) == key), None)


def _seat(play: Play, name: str, **fields: object) -> Combatant:
    if len(play.combatants) >= limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Join the next one.")
    if namesake := _named(play, name):
        if not namesake.hidden:
            raise Refusal(f"There is already a {namesake.name} in this fight. Choose another name.")
        # A refusal would give the hidden one away, so it yields the name.
        stem = namesake.name.rstrip("0123456789").rstrip()
        play.update(namesake, name=next(f"{stem} {n}" for n in count(2) if not _named(play, f"{stem} {n}")))
    # Ids come from names, because ids in order of arrival would show a gap where someone hides.
    seeds = (f"{fields.get('owner')}/{bool(fields.get('hidden'))}/{name}/{n}" for n in count())
    who = next(who for seed in seeds if (who := crc32(seed.encode()) % 1_000_000) not in play.combatants)
    c = Combatant.model_validate({"id": who, "name": name, "free_from": play.tick + 1} | fields)
    play.combatants[who] = c
    play.tell(Kind.JOINED, c, text=c.side)
    return c
