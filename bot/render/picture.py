"""The picture of the round. It is drawn at twice the 400 pixels that Discord shows, and told apart by shape."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from bot.render import marks
from rules import PARTY, Mark, Row, Slot, Timeline

WIDTH, MARGIN, NAMES = 800, 16, 236
HEADER, ROW, LEGEND_ROW = 56, 46, 38
MOST_ROWS, MOST_COLUMNS = 24, 14

BACKGROUND, STRIPE, GRID = "#1E2025", "#272A31", "#373B44"
INK, FAINT, NOW = "#F2F3F5", "#9AA0AB", "#FFFFFF"
_SIDE_COLOURS = ("#E5685F", "#C58AF0", "#6FCF97", "#F2C94C")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    data = files("bot.render").joinpath("font/OpenSans-Semibold.ttf")
    return ImageFont.truetype(str(data), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    return bytes(_font(12).getmask(letter)) != bytes(_font(12).getmask("\uffff"))


def drawable(name: str, place: int) -> str:
    """A name in the font's scripts. Others give way to an ellipsis, or to the row's number, never to empty boxes."""
    letters = []
    for letter in unicodedata.normalize("NFC", name):
        base = unicodedata.normalize("NFKD", letter)[0]
        letters.append(letter if _has_glyph(letter) else base if _has_glyph(base) else "…" * letter.isalpha())
    shown = " ".join(re.sub(r"…[… ]*", "… ", "".join(letters)).split())
    return shown if any(map(str.isalpha, shown)) else f"No. {place}"


@lru_cache(maxsize=256)
def _lettering(text: str, size: int, width: int = WIDTH) -> Image.Image:
    """Text as a mask. Names and headings recur every round, and shaping them is much of the cost."""
    font = _font(size)
    if font.getlength(text) > width:
        while len(text) > 1 and font.getlength(f"{text}…") > width:
            text = text[:-1]
        text = f"{text.rstrip('… ')}…"
    mask = Image.new("L", (int(font.getlength(text)) + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, mask.height // 2), text, fill=255, font=font, anchor="lm")
    return mask


def _write(image: Image.Image, mask: Image.Image, x: float, y: float, colour: str, centred: bool = False) -> None:
    image.paste(colour, (round(x - mask.width / 2 * centred), round(y - mask.height / 2)), mask)


def _folded(timeline: Timeline) -> Timeline:
    """Counts past the last that can be read share one column."""
    if len(timeline.slots) <= MOST_COLUMNS:
        return timeline
    keep = MOST_COLUMNS - 1
    rows = tuple(row._replace(cells=(*row.cells[:keep], frozenset().union(*row.cells[keep:]))) for row in timeline.rows)
    played = timeline.played if timeline.played <= keep else keep + timeline.played // len(timeline.slots)
    return Timeline(timeline.round, (*timeline.slots[:keep], Slot("later", "…")), played, rows)


def draw(timeline: Timeline) -> bytes:
    timeline = _folded(timeline)
    rows = timeline.rows[:MOST_ROWS]
    used = [mark for mark in Mark if any(mark in cell for row in rows for cell in row.cells)]
    left_out = len(timeline.rows) - len(rows)
    bottom = HEADER + ROW * len(rows)
    legend_top = bottom + 10 + LEGEND_ROW * bool(left_out)
    image = Image.new("RGB", (WIDTH, legend_top + LEGEND_ROW * -(-len(used) // 4) + 6), BACKGROUND)
    pen = ImageDraw.Draw(image)
    column = (WIDTH - NAMES - MARGIN) / len(timeline.slots)

    for index in range(0, len(rows), 2):
        pen.rectangle((0, HEADER + ROW * index, WIDTH, HEADER + ROW * (index + 1) - 1), STRIPE)
    _write(image, _lettering(f"Round {timeline.round}" if timeline.round else "Surprise", 28), MARGIN, HEADER / 2, INK)
    for index, slot in enumerate(timeline.slots):
        x = NAMES + column * index
        pen.line((x, HEADER, x, bottom - 1), GRID, 2)
        label = _lettering(slot.column, 26 if column > 16 * len(slot.column) else 19, int(column))
        _write(image, label, x + column / 2, HEADER / 2 + 2, FAINT if index + 1 <= timeline.played else INK, True)

    sides = [side for side in dict.fromkeys(row.side for row in rows) if side != PARTY]
    for index, row in enumerate(rows):
        top = HEADER + ROW * index
        if index and row.side != rows[index - 1].side:
            pen.line((0, top, WIDTH, top), FAINT, 2)
        colour = "#6CA9F0" if row.side == PARTY else _SIDE_COLOURS[sides.index(row.side) % len(_SIDE_COLOURS)]
        _draw_row(image, row, index + 1, top, column, colour)

    now = NAMES + column * timeline.played
    pen.line((now, HEADER - 4, now, bottom + 2), NOW, 4)
    pen.polygon(((now - 9, HEADER - 14), (now + 9, HEADER - 14), (now, HEADER)), NOW)
    if left_out:
        _write(image, _lettering(f"and {left_out} more; /status lists everyone", 22), MARGIN, bottom + 24, FAINT)
    for index, mark in enumerate(used):
        x, y = MARGIN + 194 * (index % 4), legend_top + LEGEND_ROW * (index // 4) + LEGEND_ROW // 2
        marks.stamp(image, mark, x, y, 36, INK)
        _write(image, _lettering(mark.value, 22), x + 44, y, FAINT)

    out = io.BytesIO()
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()


def _draw_row(image: Image.Image, row: Row, place: int, top: int, column: float, colour: str) -> None:
    middle = top + ROW // 2
    text, room = drawable(row.name, place), NAMES - MARGIN - 10
    name = _lettering(text, 26 if _lettering(text, 26).width <= room else 23, room)
    _write(image, name, MARGIN, middle, FAINT if row.down else INK)
    if row.down:
        ImageDraw.Draw(image).line((MARGIN, middle + 2, MARGIN + name.width, middle + 2), FAINT, 2)
    for index, cell in enumerate(row.cells):
        left, right = round(NAMES + column * index), round(NAMES + column * (index + 1))
        for mark in marks.shown(cell):
            marks.stamp(image, mark, left, middle, right - left, colour)
