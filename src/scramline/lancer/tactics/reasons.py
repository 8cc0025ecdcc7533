"""A planned turn in one line."""

from scramline.lancer.commands.combat.tech import Invade, LockOn
from scramline.lancer.commands.items.systems import Deploy
from scramline.lancer.commands.reactor import Boot, Overcharge, Retry, Stabilize
from scramline.lancer.map.attacks.cover import cover_from
from scramline.lancer.map.attacks.rehearsal import Rehearsal
from scramline.lancer.map.attacks.sight import sees
from scramline.lancer.map.bodies import body_of
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.placing import relocate
from scramline.lancer.rules.combat.areas import distance
from scramline.lancer.sitreps.actions import ExtractObjective, Scout
from scramline.lancer.tactics.deeds import Deed
from scramline.lancer.tactics.planning import Planner
from scramline.tactics.trials import trials

PLAIN = {Boot: "boots up", Retry: "tries to stop its meltdown", Overcharge: "Overcharges", Scout: "scouts the zone",
         ExtractObjective: "extracts with the Objective"}  # fmt: skip


def reason(plan: Planner) -> str:
    """It gives no chance to hit a unit whose figures are a guess."""
    main = max(plan.deeds, key=lambda deed: deed.worth, default=None)
    clauses = [
        *_why_it_moves(plan, main),
        *([_deed(plan, main)] if main and type(main.command) not in PLAIN else []),
    ]
    clauses += [PLAIN[kind] for kind in map(type, plan.commands) if kind in PLAIN]
    clauses += _where_it_ends(plan)
    if not clauses:
        return "has nothing useful to do"
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))


def _why_it_moves(plan: Planner, main: Deed | None) -> list[str]:
    mech = plan.mech
    if plan.fled and plan.path:
        return ["takes its reactor clear of its friends" if mech.countdown is not None else "gets clear of a meltdown"]
    if plan.objective and mech.at and plan.start:
        there, was_there = (not plan.objective.spaces[cell] for cell in (mech.at, plan.start))
        if there:
            return [f"{'holds' if was_there else 'reaches'} {plan.objective.name}"]
        nearer = plan.objective.spaces[mech.at] < plan.objective.spaces[plan.start]
        return [f"makes for {plan.objective.name}"] if nearer else []
    if plan.path and not (main and main.blows) and plan.seen.foes:
        return [f"closes on {plan.seen.foes[0].unit.name}"]
    return []


def _deed(plan: Planner, deed: Deed) -> str:
    command = deed.command
    if isinstance(command, Stabilize):
        need = (
            "repair"
            if command.repair
            else "reload"
            if plan.mech.unloaded
            else "put out its burn"
            if command.clear
            else "cool"
        )
        return f"Stabilizes to {need}"
    if isinstance(command, Deploy):
        return f"deploys {command.what}"
    if not deed.blows:
        return "searches for a Hidden enemy"
    blow = deed.blows[0]
    if not (target := blow.target):
        return f"uses {blow.means.name}"
    if deed.fires:
        what = f"{'flanks' if _flanks(plan, deed) else 'attacks'} {target.name} with {blow.means.name}"
    elif isinstance(command, Invade | LockOn):
        what = f"{'Invades' if isinstance(command, Invade) else 'locks on to'} {target.name}"
    else:
        what = f"uses {blow.means.name} on {target.name}"
    chance = None if target.secret or blow.means.area or not blow.appraisal.to_hit else _chance_to_hit(plan, deed)
    return what if chance is None else f"{what}: {chance:.0%} to hit"


def _chance_to_hit(plan: Planner, deed: Deed) -> float:
    """Of its first weapon, on the map itself, after any protocol, gear or Lock On that comes before it."""
    world = plan.world.draft()
    relocate(world, world.by_id(plan.mech.id), plan.acts_from, plan.mech.altitude)
    for earlier in plan.deeds[: plan.deeds.index(deed)]:
        if earlier.blows and not earlier.blows[0].appraisal.to_hit:
            world = next(trials(world, earlier.command.apply, runs=1)).world
    return float(Rehearsal(world, plan.mech).chance_to_hit(deed.command.perform))


def _flanks(plan: Planner, deed: Deed) -> bool:
    """Whether the target has hard cover against the cell that the unit left, and has lost it."""
    world, mech, blow = plan.world, plan.mech, deed.blows[0]
    if plan.acts_from == plan.start or not (blow.target and blow.means.minds_cover):
        return False
    ground, end = ground_of(world), mech.at
    mech.at = plan.start
    before = cover_from(world, body_of(ground, mech), blow.target)
    mech.at = end
    return before.kind == "hard" and cover_from(world, body_of(ground, mech), blow.target).kind != "hard"


def _where_it_ends(plan: Planner) -> list[str]:
    """As against the nearest enemy."""
    world, mech = plan.world, plan.mech
    if not (world.map and mech.at and plan.seen.foes and plan.deeds):
        return []
    ground = ground_of(world)
    enemy = body_of(
        ground, min((foe.unit for foe in plan.seen.foes), key=lambda unit: distance(world, mech, unit) or 0)
    )
    if not sees(ground, enemy, body_of(ground, mech)):
        return ["ends out of sight"]
    kind = cover_from(world, enemy, mech).kind
    return [f"{'ends' if plan.path else 'stays'} in {kind} cover"] if kind else []
