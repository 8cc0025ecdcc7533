"""Lancer's ready-made NPCs."""

from typing import Any

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from scramline.lancer.npcs.archetypes import npcs_at_hand


class ReadyMade(Struct):
    """`npc`, `tier` and `variant` are the keys that add it, and `fields` is what they stand for."""

    npc: str
    tier: int
    variant: str
    role: str
    about: str
    fields: dict[str, Any]


@get("/")
async def list_npcs(tier: FromQuery[int | None] = None, variant: FromQuery[str | None] = None) -> list[ReadyMade]:
    """Each archetype at each tier and in each variant, or only at this tier and in this variant."""
    found = npcs_at_hand(tier, variant)
    return [ReadyMade(npc.archetype, npc.tier, npc.variant, npc.role, npc.about, npc.table()) for npc in found]
