"""Melee attacks with no weapon."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import structs

from scramline.game import Refusal, Risk, Target
from scramline.lancer.commands.aiming import Accuracy, Aimed, Difficulty, launch, reach_refusals, target_refusals
from scramline.lancer.commands.risks import attack_risks
from scramline.lancer.map.attacks.targeting import ADJACENT
from scramline.lancer.model.shots import Shot, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.weapons import to_hit
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import ExemptionQuery


class Brawl(Aimed, frozen=True, kw_only=True):
    """A melee attack with no weapon, which even a Jammed unit can make."""

    blow: ClassVar[Shot]
    target: Annotated[str, Target()]
    accuracy: Accuracy = 0
    difficulty: Difficulty = 0

    @classmethod
    def forms_at(cls, unit: Mech, target: str) -> Iterable[Self]:
        return [cls(unit=unit.name, target=target)]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        yield from target_refusals(world, self.unit, [self.target])
        yield from reach_refusals(world, self.unit, [self.target], ADJACENT)

    def risks(self, world: LancerWorld) -> Iterable[Risk]:
        return attack_risks(self.unit, (self.target,))

    def perform(self, play: Play, mech: Mech) -> None:
        bonus = to_hit(mech, 0 if mech.sheet.grit else mech.sheet.tier)  # an NPC without Grit adds its tier
        shot = structs.replace(self.blow, name=self.title(), modifiers=bonus)
        launch(play, mech, shot, [self.target], self.accuracy - self.difficulty)


class Improvise(Brawl, frozen=True, kw_only=True):
    """Full: a melee attack for 1d6 kinetic, with whatever is to hand."""

    verb = "improvise"
    label = "Improvised Attack"
    cost = "full"
    blow = Shot(name="", kind="melee", damage=read_damage("1d6 kinetic"))


class Ram(Brawl, frozen=True, kw_only=True):
    """Quick: a melee attack that knocks a target of its size or smaller Prone, and may push it 1 space."""

    verb = "ram"
    blow = Shot(name="", kind="melee", inflicts=(Status("prone"),), knockback=1)

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        yield from super().refusals(world)
        mech = world.unit(self.unit)
        if world.unit(self.target).sheet.size > mech.sheet.size and not consult(
            None, ExemptionQuery(mech, to="ram larger")
        ):
            yield Refusal(f"{self.target} is larger than {mech.name}, and too big to Ram")


class Grapple(Brawl, frozen=True, kw_only=True):
    """Quick: a melee attack that leaves both Engaged. With no map, the table keeps track of the hold."""

    verb = "grapple"
    blow = Shot(name="", kind="melee", inflicts=(Status("engaged"),), mutual=True)
