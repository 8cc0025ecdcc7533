"""What several items do alike."""

from msgspec import structs

from scramline.lancer.model.shots import Shot


def as_energy(shot: Shot) -> Shot:
    terms = (structs.replace(t, type="energy") if t.type in ("kinetic", "explosive") else t for t in shot.damage)
    return structs.replace(shot, damage=tuple(terms))
