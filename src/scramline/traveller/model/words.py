"""Counts and times, as the log and the page write them."""

from scramline.traveller.model.state import DAY, HOUR, MINUTE


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def span(seconds: int) -> str:
    """A length of time: "2 d 3 h", "45 s"."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    counts = ((days, "d"), (hours, "h"), (minutes, "min"), (seconds % MINUTE * (seconds < HOUR), "s"))
    return " ".join(f"{count:,} {unit}" for count, unit in counts if count) or "no time"


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1:,}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
