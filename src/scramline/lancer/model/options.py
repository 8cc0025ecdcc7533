"""The table's options: where the source and the corrected rulebook differ."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Options(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """An option that is None follows the edition, so that changing the edition later still changes it."""

    edition: Annotated[Literal["basic", "errata"], Meta(description="Sets `last_stress`, `retry` and `blast`")] = (
        "basic"
    )
    last_stress: Annotated[
        Literal["destroyed", "meltdown"] | None,
        Meta(description="At 0 stress: a wreck at once (basic), or a meltdown after its next turn (errata)"),
    ] = None
    retry: Annotated[
        Literal["free", "full"] | None,
        Meta(description="The action that retrying the Engineering check takes: free (basic) or full (errata)"),
    ] = None
    blast: Annotated[
        Literal["energy", "explosive"] | None,
        Meta(description="The damage of a reactor meltdown: energy (basic) or explosive (errata)"),
    ] = None
    carry: Annotated[
        Literal["over-cap", "literal"],
        Meta(description="The heat left after an overheat: total - cap, or 1 less if literal"),
    ] = "over-cap"

    @property
    def last_stress_melts(self) -> bool:
        return self.last_stress == "meltdown" if self.last_stress else self.edition == "errata"

    @property
    def retry_cost(self) -> Literal["free", "full"]:
        return self.retry or ("full" if self.edition == "errata" else "free")

    @property
    def blast_type(self) -> Literal["energy", "explosive"]:
        return self.blast or ("explosive" if self.edition == "errata" else "energy")
