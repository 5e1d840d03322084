"""Commands that only look."""

from bot.render import help as guides
from bot.render import log as logs
from bot.render import status as statuses
from bot.render.messages import Message, Reply
from bot.store import fights, steps
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import SYSTEMS, Refusal, View

LARGEST_FILE = 9 * 1024 * 1024


def status(table: Table) -> Outcome:
    view = table.view
    return Outcome(statuses.status(view, steps.events(table.db, table.key, since_round=view.moment.round + 1)))


def log(table: Table, form: str, ago: int) -> Outcome:
    key = table.key._replace(number=table.key.number - ago)
    state = fights.state(table.db, key) if 0 <= ago <= fights.FIGHTS_KEPT else None
    if state is None:
        kept = f"The last {fights.FIGHTS_KEPT} fights are kept: give a smaller ago."
        raise Refusal(f"There is no such fight here. {kept if ago else 'The GM starts one with /surprise or /init.'}")
    view = View(table.party.under_present_names(fights.decode(state)).but(options=table.settings.options), table.viewer)
    events = view.read(steps.events(table.db, key))
    file = (
        ("fight.json", logs.as_json(view, events)) if form == "json" else ("fight.md", logs.as_markdown(view, events))
    )
    note = "It includes the GM's secrets." if table.is_gm else "It holds only what you may know."
    return Outcome(
        Reply(
            [Message(f"The log of the fight. {note}", file=logs.packed(file) if len(file[1]) > LARGEST_FILE else file)]
        )
    )


def guide(table: Table, topic: str | None) -> Outcome:
    return Outcome(guides.guide(SYSTEMS[table.settings.system], topic, gm=table.is_gm))
