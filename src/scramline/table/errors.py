"""What can go wrong at a table, besides bad input and the rules' own refusals."""

from scramline.errors import RefusedError, ScramlineError, StorageError


class StrangerError(ScramlineError):
    """No secret, or one that opens nothing here."""


class ForbiddenError(ScramlineError):
    """Something that is not this seat's to do."""


class MissingError(ScramlineError):
    """A table, unit, seat or question that is not there."""


class OutdatedError(RefusedError):
    """Somebody else acted first."""


class DamagedError(StorageError):
    """A stored table that makes no sense."""
