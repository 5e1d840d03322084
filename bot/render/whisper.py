"""What only the GM is told: what the hidden did, a creature's note when it hits, and when morale is due."""

from bot.render.lines import lines
from bot.render.messages import BODY, QUIET, WARNING, Message, button, cards, embed
from bot.render.news import Whisper
from bot.render.text import bold, clip, escape, fit
from bot.render.tokens import group_token
from rules import MoraleCheck, View, Viewer


def messages(secret: Whisper) -> list[Message]:
    told = [_morale(check) for check in secret.morale] or [Message()]
    view = View(secret.encounter, Viewer(gm=True))
    each_deed = {(event.who_id, event.kind, event.text): event for event in secret.events}
    if unseen := fit(lines(view, list(each_deed.values())), BODY, "\n", "see /log"):
        told[0].embeds = [embed(cards("Unseen", [unseen], QUIET)[0])]
    notes = {(c.unit, c.note): c for c in view.named(secret.encounter.notes_due)}.values()
    if hitters := [f"{bold(c.group or c.name)} hit: {escape(clip(c.note or '', 400))}" for c in notes]:
        told[0].embeds.append(embed(cards("Remember", [fit(hitters, 2000, "\n")], WARNING)[0]))
    return [message for message in told if message.content or message.embeds]


def _morale(check: MoraleCheck) -> Message:
    loss = "have lost half their number" if check.halved else "have taken their first loss"
    figure = "" if check.morale is None else f" Their morale is {check.morale}."
    token = group_token(check.group)
    choices = [button(f"They {verb}", f"morale:{token}:{verb}s") for verb in ("fight on", "flee", "surrender")]
    return Message(f"🏳️ **Check morale.** {bold(check.group)} {loss}.{figure}", rows=[choices])
