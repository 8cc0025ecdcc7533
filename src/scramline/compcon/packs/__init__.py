"""Where frames, gear and NPC classes come from: the publisher's catalogue, and users' content packs."""

from scramline.compcon.packs.content import Content
from scramline.compcon.packs.lcp import Pack
from scramline.compcon.packs.store import PackStore, data_folder

__all__ = ["Content", "Pack", "PackStore", "data_folder"]
