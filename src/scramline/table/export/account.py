"""A fight as a Markdown account, in the words that the seat heard."""

import re

from scramline.table.export.fights import fight_entries
from scramline.table.seats.caller import Caller


def markdown(caller: Caller, fight: int | None = None) -> str:
    table, revisions = caller.table, fight_entries(caller.table, fight)
    lines = [f"# {_text(table.name)}", "", f"{table.game.title}, {_text(table.store.entry(revisions[0]).at[:10])}."]
    shown_round = None
    for told in filter(None, map(caller.told, revisions)):
        number = table.world_at(table.store.entry(told.revision).base or told.revision).round
        if told.sentences and number != shown_round:
            shown_round = number
            lines += ["", f"## Round {number}", ""]
        said = [f"**{_text(s.text)}**" if s.tone == "grave" else _text(s.text) for s in told.sentences]
        lines += ["- " + " ".join(said)] if said else []
    if (current := table.history.head in revisions) or caller.is_gm:
        units = (caller.world if current else table.world_at(revisions[-1])).present()
        # A summary may give any figure away, so a player gets only those of units with nothing kept back.
        shown = [unit for unit in units if caller.is_gm or (caller.sight.shows(unit.name) and not unit.concealed)]
        lines += ["", "## At the end", ""] if shown else []
        lines += [f"- **{_text(unit.name)}**: {_text(table.game.summary(unit))}" for unit in shown]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    """Users' words with nothing left in them that Markdown, or the HTML inside it, would obey."""
    text = re.sub(r"([\\`*_\[\]#|~$@]|^[-+=]|:(?=//)|(?<=www)\.)", r"\\\1", " ".join(text.split()))
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
