"""Exact odds and sampling, got by running the games' own rules. docs/engine.md explains how."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

from scramline import limits
from scramline.analysis.engine.memo import TooManyError
from scramline.analysis.questions.exact import follow_exactly
from scramline.analysis.questions.query import Progress, Query, pose
from scramline.analysis.questions.reach import Reach
from scramline.analysis.questions.reporting import report_of
from scramline.analysis.questions.stages import Stages
from scramline.analysis.reports.report import Report
from scramline.analysis.reports.sweep import Sweep
from scramline.errors import OutOfReachError, at
from scramline.game.values import whole_number
from scramline.scenario.file import Scenario

__all__ = ["FIGHTS", "Progress", "Reach", "Report", "Sweep", "any_seed", "odds", "simulate"]

FIGHTS = 20_000


def odds(
    scenario: Scenario,
    asks: Iterable[str] = (),
    means: Iterable[str] = (),
    *,
    fractions: bool = False,
    progress: Progress = None,
    reach: Reach | None = None,
) -> Report:
    """Exact if that is in reach, and otherwise sampled: see `Report.exact`. A sweep's variants share one `reach`."""
    reach = reach or Reach()
    query = pose(scenario, asks, means)
    if query.scenario.automatic:
        if fractions:
            raise OutOfReachError("a fight with `auto` is sampled, so it has no exact fractions: do without them")
        estimate = _sampled(query, None, 0, progress)
        return replace(estimate, notes=(*estimate.notes, "The computer plays in this fight, so its odds are sampled."))
    stages = Stages(query, follow_winner=query.open_ended)
    try:
        report = report_of(stages, follow_exactly(stages, fractions, share=reach.share), fractions=fractions)
    except TooManyError:
        report, reach.missed = None, True  # leaving this block frees the memory of the attempt
    if not fractions:
        if report:
            return report
        estimate = _sampled(query, FIGHTS, 0, progress)
        return replace(estimate, notes=(*estimate.notes, "Exact odds are out of reach, so these are sampled."))
    if not report:
        raise OutOfReachError("exact fractions are out of reach: ask less, play fewer rounds, or do without fractions")
    if report.cut_off:
        raise OutOfReachError(
            "a roll here has no last reroll, so its odds are no finite fraction: do without fractions"
        )
    return report


def simulate(
    scenario: Scenario,
    asks: Iterable[str] = (),
    means: Iterable[str] = (),
    *,
    fights: int | None = None,
    seed: int | None = None,
    progress: Progress = None,
) -> Report:
    with at("fights", field="fights"):
        fights = None if fights is None else whole_number(fights, 1, limits.FIGHTS)
    with at("seed", field="seed"):
        seed = any_seed() if seed is None else whole_number(seed, 0, limits.SEED)
    query = pose(scenario, asks, means)
    if scenario.script and not any(option.command.by_computer for line in scenario.script for option in line.options):
        # A script's line that is refused on any roll is an error, also on one too rare to be sampled.
        stages = Stages(query, follow_winner=False)
        with suppress(TooManyError):
            follow_exactly(stages, only=stages.script)
    return _sampled(query, fights, seed, progress)


def any_seed() -> int:
    return SystemRandom().randrange(limits.NUMBER)


def _sampled(query: Query, fights: int | None, seed: int, progress: Progress) -> Report:
    stages = Stages(query, follow_winner=True)
    if query.scenario.automatic:
        from scramline.analysis.questions.playouts import play_out, usual_fights

        fights = fights or usual_fights(query.scenario)
        findings, played = play_out(stages, fights, seed, progress)
    else:
        from scramline.analysis.questions.sampling import sample

        fights = fights or FIGHTS
        findings, played = sample(stages, fights, seed, progress)
    report = replace(report_of(stages, findings, fights=played), seed=seed)
    if played < fights:
        return replace(report, stopped=True, notes=(*report.notes, f"Stopped after {played:,} of {fights:,} fights."))
    return report
