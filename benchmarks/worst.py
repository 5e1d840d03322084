"""The costliest commands that the limits allow: how long each holds the write lock, and what it sends. Linux only."""

import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from benchmarks.memory import megabytes
from benchmarks.report import Result
from scripts.payloads import Option, Place
from scripts.stand_in import DEFERRAL, StandIn, stand_in

LOCK_SECONDS, MESSAGES, MEGABYTES = 0.25, 5, 250
ARMED = "hp 9999 ac 5 thac0 15 damage 1 attacks 20"

# The process notes the CPU time of each job that it does inside a transaction.
_STOPWATCH = """
import time
from bot.store import database
attempt, noted = database._attempt, open("lock.txt", "a", buffering=1)
def timed(db, job):
    start = time.thread_time()
    attempt(db, job)
    print(time.thread_time() - start, file=noted)
database._attempt = timed
"""


class Trial:
    """One table, and the worst that any of its commands has cost."""

    def __init__(self, discord: StandIn, channel: int) -> None:
        self.discord, self.channel = discord, channel
        self.messages = 0

    async def use(self, command: str, /, *, user: int | None = None, refused: bool = False, **options: Option) -> None:
        discord = self.discord
        discord.requests.clear()
        answer = await discord.use(Place(self.channel, user) if user else self.channel, command, **options)
        if ("⚠" in (answer.get("content") or "")) != refused:
            raise RuntimeError(f"/{command} was not answered as expected, so its cost would mean nothing: {answer}")
        await discord.quiet(0.02)
        sent = [r for r in discord.requests if r.method == "POST" or r.path.endswith("@original")]
        self.messages = max(self.messages, sum(request.body.get("type") != DEFERRAL for request in sent))

    def shows(self, label: str) -> bool:
        return label in str(self.discord.messages[self.channel][-1].get("components"))

    async def play_rounds(self, rounds: int) -> None:
        for _ in range(rounds):
            await self.use("init")
            while not self.shows("Roll initiative"):
                await self.use("next", by="round")
                await self.discord.quiet(0.02)


def _party(size: int) -> bytes:
    return ("name,hp,ac,thac0,damage\n" + "".join(f"Hero {n},9999,5,15,1\n" for n in range(size))).encode()


def _letters(number: int) -> str:
    return chr(97 + number // 26) + chr(97 + number % 26)


async def _party_files(t: Trial) -> None:
    await t.use("party import", file=t.discord.upload(b"name" + b"," * 130_000 + b"\nHero 0"))
    await t.use("party import", file=t.discord.upload(_party(250)))
    await t.use("init", foes="50 orcs")
    await t.use("party import", file=t.discord.upload(_party(250).replace(b",5,", b",4,")))
    await t.use("party show")
    await t.use("leave", who="party")
    await t.use("undo")


async def _lists_of_names(t: Trial) -> None:
    await t.use("add", foes="299 orcs hp 9999")
    await t.use("hit", target="o," * 3000, damage=1)
    await t.use("hit", target=",".join(f"orc {n}" for n in range(1, 300)), damage=1)
    await t.use("hit", target=",".join(f"o {n}" for n in range(1, 300)), refused=True)
    await t.use("init", rolls="o 1," * 1500)


async def _stat_lines(t: Trial) -> None:
    await t.use("prepare", name="a", foes="a: AC 1; " + "b. " * 1990)
    for text in ("a," * 3000, "a ac 1 " * 850, "(" * 6000, "a hp " + "1," * 2990):
        await t.use("prepare", name="a", foes=text, refused=True)
    many = ", ".join(f"k{_letters(n)} hd 1" for n in range(300))
    for number in range(199):
        await t.use("prepare", name=f"room {number}", foes=many)
    await t.use("add", foes="room 7")
    await t.use("init")
    await t.use("status")


async def _everyone_at_once(t: Trial) -> None:
    await t.use("party import", file=t.discord.upload(_party(150)))
    await t.use("surprise", foes=f"150 orcs {ARMED}")
    await t.use("declare melee", who="party", target="foes")
    await t.use("declare melee", who="foes", target="party")
    for number in range(50):
        await t.use("effect add", name=f"charm {number}", duration="1 round", who="party, foes", does="hastes")
    await t.play_rounds(1)
    await t.use("status")
    await t.use("set", who="party, foes", ac=4)
    await t.use("hit", target="party, foes", damage=1)
    await t.use("set", who="orcs", side="party", name="allies")
    await t.use("undo")
    await t.use("down", target="party, foes")
    await t.use("undo")
    await t.use("remove", who="party, foes")


async def _long_undos(t: Trial) -> None:
    """Each goes on until it is refused, so the costliest that is allowed is among them."""
    player, mine = 77, [f"Zed {n}" for n in range(20)]

    async def undo_ever_more(command: str, at_a_time: int, **options: Option) -> None:
        await t.use("set", who="Hero 0", ac=3)
        while True:
            for _ in range(at_a_time):
                await t.use(command, user=player, refused=False, **options)
            if "too much" in str(await t.discord.use(t.channel, "undo")):
                return
            await t.use("redo")

    await t.use("party import", file=t.discord.upload(_party(200)))
    for name in mine:
        await t.use("join", user=player, name=name, hp=9999)
    await undo_ever_more("hit", 2, target=mine[0], damage=1)
    await t.use("init", foes=f"80 orcs {ARMED} distance 30")
    await undo_ever_more("declare melee", 10, who=mine[0], target="foes")
    await undo_ever_more("declare melee", 3, who=",".join(mine), target="foes")


def _strung_out(system: str) -> Callable[[Trial], Awaitable[None]]:
    async def play(t: Trial) -> None:
        await t.use("table", system=system, dice="auto")
        await t.use("party import", file=t.discord.upload(_party(150)))
        await t.use("add", foes=", ".join(f"k{_letters(n)} hp 99 distance {100 + 3 * n}" for n in range(150)))
        await t.use("declare melee", who="party", target="foes")
        await t.use("declare melee", who="foes", target="party")
        await t.play_rounds(1)
        await t.use("declare flee", who="party")
        await t.use("init")
        await t.use("status")
        await t.use("next")
        await t.use("end")

    return play


def _horde(system: str, rounds: int) -> Callable[[Trial], Awaitable[None]]:
    async def play(t: Trial) -> None:
        await t.use("table", system=system, dice="auto")
        await t.use("add", foes=f"150 trolls {ARMED} routine", side="trolls")
        await t.use("add", foes=f"150 ogres {ARMED} routine")
        await t.play_rounds(rounds)
        for command in ("undo", "redo", "status", "log"):
            await t.use(command)
        await t.use("log", format="json")
        await t.use("end")

    return play


async def _thousand_rounds(t: Trial) -> None:
    armed = "hp 9999 ac -20 thac0 30 damage 1 attacks 3 routine"
    await t.use("table", dice="auto", roll_at_once=True)
    await t.use("add", foes=f"10 trolls {armed}", side="trolls")
    await t.use("init", foes=f"10 ogres {armed}")
    for _ in range(1000):
        await t.discord.use(t.channel, "next", by="round")
    await t.discord.quiet()
    await t.use("log")
    await t.use("log", format="json")
    await t.use("end")


CASES = {
    "party files: 130,000 columns, and 250 characters": _party_files,
    "lists of 6,000 characters, against 299 orcs": _lists_of_names,
    "stat lines of 6,000 characters, and 200 prepared lists": _stat_lines,
    "orders, 50 effects and falls, for 300 at once": _everyone_at_once,
    "the longest undos, after players' steps among 300": _long_undos,
    "five rounds of 300 with 20 attacks, then undo and logs": _horde("segments", 5),
    "one such round in B/X, all in two counts": _horde("bx", 1),
    "300 who close from 150 different places": _strung_out("segments"),
    "the same in OSRIC": _strung_out("osric"),
    "the same in B/X": _strung_out("bx"),
    "1,000 rounds of 20, then logs and the end": _thousand_rounds,
}


async def worst_cases() -> AsyncIterator[Result]:
    for name, case in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            async with stand_in() as discord, discord.bot(Path(folder), prelude=_STOPWATCH) as process:
                trial = Trial(discord, 1)
                await case(trial)
                peak = megabytes(process.pid, "VmHWM")
            held = _longest(Path(folder) / "lock.txt")
        measured = f"{held:.2f} s, {trial.messages} messages, {peak:.0f} MB"
        met = held <= LOCK_SECONDS and trial.messages <= MESSAGES and peak <= MEGABYTES
        yield Result(name, measured, "", f"{LOCK_SECONDS} s, {MESSAGES}, {MEGABYTES} MB", "", met)


def _longest(noted: Path) -> float:
    return max(map(float, noted.read_text().split()))
