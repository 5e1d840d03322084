"""What only the GM is told: what the hidden did, and when morale is due."""

from bot.render.lines import lines
from bot.render.messages import QUIET, Message, button, cards, embed
from bot.render.news import Whisper
from bot.render.text import bold
from bot.render.tokens import group_token
from rules import View, Viewer


def messages(secret: Whisper) -> list[Message]:
    view = View(secret.encounter, Viewer(gm=True))
    told = [Message(embeds=[embed(card)]) for card in cards("Unseen", lines(view, secret.events), QUIET) if card.body]
    for check in {check.group: check for check in secret.morale}.values():
        loss = "have lost half their number" if check.halved else "have taken their first loss"
        figure = "" if check.morale is None else f" Their morale is {check.morale}."
        token = group_token(check.group)
        choices = [button(f"They {verb}", f"morale:{token}:{verb}s") for verb in ("fight on", "flee", "surrender")]
        told.append(Message(f"🏳️ **Check morale.** {bold(check.group)} {loss}.{figure}", rows=[choices]))
    return told
