"""What is stored changes only on purpose."""

import inspect
import json
import runpy
from pathlib import Path

from scramline.migrations import FORMAT
from scramline.scenario.games import GAMES, game_named
from scramline.table.store.events import TableEvent

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "stored_schema.py"))
SNAPSHOT = json.loads(SCRIPT["SNAPSHOT"].read_bytes())
BEFORE, NOW = SNAPSHOT["names"], SCRIPT["schema"]()
ADDED = sorted(NOW.keys() - BEFORE.keys())
RENEW = "then run `python scripts/stored_schema.py`"


def test_no_stored_name_is_removed_or_changed():
    changed = [
        f"{name}: {was!r} is now {NOW.get(name, 'gone')!r}" for name, was in BEFORE.items() if NOW.get(name) != was
    ]
    assert not changed, (
        'Keep the stored name (an event\'s `tag="..."`, a field\'s `name="..."`), or rewrite old records in a Step of '
        f"scramline/migrations.py, unless they all still read as they did; {RENEW}:\n" + "\n".join(changed)
    )


def test_a_field_that_old_records_lack_has_a_default():
    needed = [
        name for name in ADDED if NOW[name] == SCRIPT["NEEDED"] and f"{name.rpartition('.')[0]}: record" in BEFORE
    ]
    assert not needed, f"Give these a default, or fill them in in a Step of scramline/migrations.py; {RENEW}"


def test_nothing_is_added_to_a_format_that_is_final():
    assert SNAPSHOT["format"] == FORMAT, f"The format has changed: check its Step, {RENEW}"
    assert not (SNAPSHOT["final"] and ADDED), f"An older release would drop {ADDED}: add a Step to STEPS, {RENEW}"


def test_every_event_names_its_tag():
    """Otherwise the tag would be the class's name, and renaming the class would change the format."""
    kinds = [kind for game in map(game_named, GAMES) for kind in game.event_types] + TableEvent.__subclasses__()
    sources = {kind: Path(inspect.getfile(kind)).read_text(encoding="utf-8") for kind in kinds}
    assert [kind for kind, text in sources.items() if f'tag="{kind.__struct_config__.tag}"' not in text] == []
