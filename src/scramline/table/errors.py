"""What can go wrong at a table, besides bad input and the rules' own refusals."""

from scramline.errors import RefusedError, ScramlineError, StorageError


class StrangerError(ScramlineError):
    """No secret, or one that opens nothing here."""


class ForbiddenError(ScramlineError):
    """Something that is not this seat's to do."""


class OverreachError(ForbiddenError):
    """A command for a player's own unit that would take what is another's, such as their turn."""


class MissingError(ScramlineError):
    """A table, unit, seat or question that is not there."""


class OutdatedError(RefusedError):
    """Somebody else acted first."""


class WaitingError(RefusedError):
    """A command that waits for dice or a choice has to be settled first."""

    def __init__(self, cause: str, question: int, forceable: bool) -> None:
        super().__init__(cause)
        self.question, self.forceable = question, forceable


class CautionError(RefusedError):
    """A careful sender is told what a command will cost, before it is played."""


class DamagedError(StorageError):
    """A stored table that makes no sense."""
