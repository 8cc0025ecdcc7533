"""`scramline npcs`: the ready-made NPCs."""

import click

from scramline.cli.terminal import print_json, say


@click.command()
@click.argument("name", required=False)
@click.option("--tier", default=1, help="1, 2 or 3.")
@click.option("--variant", default="standard", help="standard, grunt, veteran or boss.")
@click.option("--json", "as_json", is_flag=True, help="Print each one's keys as JSON.")
def npcs(name: str | None, tier: int, variant: str, as_json: bool) -> None:
    """List Lancer's ready-made NPCs, or print one as a scenario's table, to copy and change.

    \b
    Examples:
      scramline npcs --tier 2
      scramline npcs sniper --variant boss
    """
    import tomli_w

    from scramline.lancer.npcs.archetypes import npc_named, npcs_at_hand
    from scramline.lancer.view.picker import figures_of, weapon_line

    found = [npc_named(name, tier, variant)] if name else npcs_at_hand(tier, variant)
    if as_json:
        print_json({npc.archetype: npc.table() for npc in found})
    elif name:
        say(tomli_w.dumps({"units": {found[0].archetype: found[0].table()}}).rstrip())
    else:
        for npc in found:
            say(f"{npc.label} ({npc.role}): {npc.about}", bold=True)
            say("  " + ", ".join(f"{label} {value}" for label, value in figures_of(npc.sheet)))
            for weapon in npc.sheet.weapons:
                say(f"  {weapon.name}: {weapon_line(weapon)}")
            for item in npc.sheet.gear:
                say(f"  {item.name}: {item.text}")
            say()
        say(f"At the table or in a script: add {found[1].counted(3)}")
