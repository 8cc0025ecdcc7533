"""Distil the publisher's data into the catalogue that ships in the package: figures, and no prose.

Run `python scripts/catalogue.py` after changing a version below. It needs npm; users never do.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

# Each package's version, and the name by which a pilot's file asks for it.
PACKAGES = {
    "@massif/lancer-data@3.1.8": "Lancer Core",
    "@massif/long-rim-data@1.2.2": "Lancer Long Rim Data",
    "@massif/wallflower-data@2.1.0": "Lancer Wallflower Data",
    "@massif/ktb-data@1.2.4": "Lancer KTB Data",
    "@massif/osr-data@1.2.0": "Operation Solstice Rain Data",
    "@massif/dustgrave-data@1.4.0": "LANCER: Dustgrave",
    "@massif/ssmr-data@1.7.0": "Siren's Song, A Mountain's Remorse",
    "@massif/ows-data@1.0.1": "Operation Winter Scar",
    "@massif/sotw-data@1.0.2": "Shadow of the Wolf",
}
CORE = next(iter(PACKAGES))
KINDS = ("frames", "weapons", "systems", "mods", "core_bonuses", "talents", "pilot_gear")

# A list of what to keep, so that prose under a new key stays out.
KEPT = {
    *("id", "name", "type", "val", "tags", "integrated", "special_equipment", "exclusive", "ranks"),
    *("mounts", "stats", "traits", "core_system", "active_name", "passive_name"),
    *("size", "structure", "stress", "armor", "hp", "evasion", "edef", "heatcap", "repcap"),
    *("sensor_range", "tech_attack", "save", "speed"),
    *("mount", "damage", "range", "profiles", "added_damage", "added_tags"),
    *("actions", "active_actions", "passive_actions", "activation", "frequency", "cost", "heat_cost"),
    *("bonuses", "active_bonuses", "passive_bonuses", "overwrite", "replace"),
    *("damage_types", "range_types", "weapon_types", "weapon_sizes"),
    *("deployables", "counters", "default_value", "min", "max"),
    *("skirmish", "barrage", "no_attack", "no_core_bonus", "no_core_bonuses", "no_bonuses", "added_range"),
    *(
        "source",
        "sp",
        "license_id",
        "license_level",
        "allowed_types",
        "allowed_sizes",
        "restricted_types",
        "restricted_sizes",
    ),
}
EFFECTS = ("effect", "on_attack", "on_hit", "on_crit", "on_miss")
CATALOGUE = Path(__file__).parent.parent / "src" / "scramline" / "compcon" / "catalogue.json"


def figures(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: figures(inner) for key, inner in value.items() if key in KEPT and inner not in (None, "", [])}
    return [figures(inner) for inner in value] if isinstance(value, list) else value


def distil(kind: str, item: dict[str, Any]) -> dict[str, Any]:
    """A weapon that loses the prose of an effect is marked, so that its figures are not taken for all that it does."""
    is_weapon = kind == "weapons" or item.get("type") == "Weapon"
    has_effect = any(part.get(key) for part in (item, *item.get("profiles", ())) for key in EFFECTS)
    return figures(item) | ({"special": True} if is_weapon and has_effect else {})


def fetch(npm: str, package: str, folder: str) -> dict[str, list[dict[str, Any]]]:
    packed = subprocess.run([npm, "pack", "--silent", package], cwd=folder, check=True, capture_output=True, text=True)
    lists = {}
    with tarfile.open(Path(folder, packed.stdout.strip())) as archive:
        for kind in KINDS:
            path = f"package/lib/{kind}.json"
            if path in archive.getnames() and (file := archive.extractfile(path)):
                items = (item for item in json.load(file) if not item["id"].startswith("missing_"))
                mark = {} if package == CORE else {"supplement": True}
                lists[kind] = [distil(kind, item) | mark for item in items]
    return lists


def main() -> None:
    npm = shutil.which("npm") or sys.exit("This script needs npm on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        packages = [fetch(npm, package, folder) for package in PACKAGES]
    sections = [f'"packs": {json.dumps(PACKAGES, indent=0)}']
    for kind in KINDS:  # one item a line, so that a new version makes a readable diff
        items = [item for package in packages for item in package.get(kind, [])]
        lines = ",\n".join(json.dumps(item, ensure_ascii=False, separators=(",", ":")) for item in items)
        sections.append(f'"{kind}": [\n{lines}\n]')
    CATALOGUE.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
