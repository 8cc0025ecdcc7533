"""NPCs: from a save of v2 or v3, or from a class, a tier and templates."""

from collections.abc import Sequence

from scramline.compcon import words
from scramline.compcon.assembly import assemble, read_stats
from scramline.compcon.build import Build, Item
from scramline.compcon.content import Content
from scramline.compcon.node import Node
from scramline.compcon.wear import npc_wear, saved_item
from scramline.errors import InputError


def side_of(saved: Node) -> str:
    return {"ally": "players", "neutral": "neutral"}.get(saved["side"].text.lower(), "")


def from_class(npc_class: Node, tier: int, templates: Sequence[Node], content: Content) -> Build:
    build = _outline([npc_class, *templates], tier)
    build.source = npc_class.id
    build.stats = read_stats(npc_class["stats"], tier)
    if not build.complete:
        raise InputError(f"the class {build.label} has no HP in its pack: ask the pack's author to mend it")
    chosen = (reference for origin in (npc_class, *templates) for reference in features_of(origin, content, base=True))
    build.items = [feature(Node(item_id), content, [npc_class, *templates]) for item_id in dict.fromkeys(chosen)]
    build.options = [each for origin in (npc_class, *templates) for each in features_of(origin, content, base=False)]
    return build


def features_of(origin: Node, content: Content, *, base: bool) -> list[str]:
    """In v2 a class lists its features; in v3 each feature names its class."""
    listed = [reference.id for reference in origin["base_features" if base else "optional_features"]]
    return listed or [
        data.id
        for data in content.all("npc_features")
        if data["origin"].value == origin.id and bool(data["base"]) == base and not data["deprecated"]
    ]


def feature(saved: Node, content: Content, origins: Sequence[Node] = ()) -> Item:
    data = content.behind("npc_features", saved)
    kind = data["type"].text.lower()
    item = saved_item(
        "weapon" if kind == "weapon" else "system" if kind in ("system", "tech") else "trait", saved, data
    )
    item.name = words.name_from_id(item.id, [origin.id for origin in origins])
    return item


def read_npc(npc: Node, content: Content) -> Build:
    origins = [content.behind("npc_classes", npc["class"]) or npc["class"]]
    origins += [content.behind("npc_templates", template) or template for template in npc["templates"]]
    if "tier" not in npc:
        raise InputError(f"{npc['tier'].path} is missing: export the NPC from COMP/CON again")
    tier = 1 if npc["tier"].text == "custom" else min(3, max(1, npc["tier"].whole(1)))
    build = _outline([origin for origin in origins if origin.id or origin["name"]], tier)
    build.name = words.name(npc["name"].text, build.name)
    build.source = npc.id or origins[0].id or build.name
    build.frame_id = origins[0].id
    build.side = side_of(npc)
    build.items = [feature(saved, content, origins) for saved in npc.first("features", "items")]
    build.packs = content.lacking(npc["brews"])
    build.wear = npc_wear(npc)
    build.stats = read_stats(origins[0]["stats"], tier)
    if "npcType" in npc:
        _add_edits(build, read_stats(npc["combat_data"]["stats"]["max"]), content)
    elif (stats := read_stats(npc["stats"])).get("max_hp"):
        # A v2 save has counted its features already, so it needs no pack.
        added, fixed = read_stats(npc["stats"]["bonuses"]), read_stats(npc["stats"]["overrides"])
        build.stats = stats
        build.final = {
            field: fixed[field] if fixed.get(field, 0) > 0 else value + added.get(field, 0)
            for field, value in stats.items()
        }
    return build


def _outline(origins: Sequence[Node], tier: int) -> Build:
    names = [origin["name"].text or words.name_from_id(origin.id) for origin in origins]
    label = " ".join([*names[1:], *names[:1]])
    grunt = any(words.key(name) == "grunt" for name in names)
    return Build(name=words.name(label, "NPC"), kind="grunt" if grunt else "npc", label=label, tier=tier)


def _add_edits(build: Build, stored: dict[str, float], content: Content) -> None:
    """v3 stores maxima with or without their bonuses. One that is neither was changed by the GM, and is kept."""
    if not stored.get("max_hp"):
        return
    stored.pop("tech_attack", None)
    if build.complete:
        derived = assemble(build, content).sheet
        stored = {
            field: value
            for field, value in stored.items()
            if field in build.stats and value not in (build.stats[field], getattr(derived, field))
        }
        if stored:
            edits = ", ".join(f"{field} {value:g}" for field, value in stored.items())
            build.notes.append(f"kept as saved, though its class says otherwise: {edits}")
    build.stats |= stored
