"""What a command may do, said before it is played: "50% to overheat, 7.6% to start a meltdown"."""

from functools import partial
from operator import truediv
from typing import Any, NamedTuple

from msgspec import structs

from scramline.analysis.engine.dict_stepper import DictStepper, Tally
from scramline.analysis.engine.explorer import Explorer
from scramline.analysis.engine.memo import Memo, TooManyError, collector_paused
from scramline.analysis.reports.wording import percent
from scramline.game import ENEMY, GM, Choice, Command, Event, Risk, Sight
from scramline.scenario.games import AnyGame, AnyWorld
from scramline.scenario.steps import carry_out, refusal_of, targets_of

MOST_WORK = 30_000
MOST_PATHS = 6_000
FIGHTS = 2_000


class RiskExplorer(Explorer):
    """Notes the events that a command's risks look for."""

    def __init__(self, world: AnyWorld, risks: tuple[Risk, ...]) -> None:
        super().__init__(world, None)  # a step that was left out could not tell its events
        self.risks = risks
        self.all_met = (1 << len(risks)) - 1

    def tell(self, event: Event) -> None:
        for index, risk in enumerate(self.risks):
            if not (amount := risk.measure(event)):
                continue
            if risk.mean:
                self.note(index, amount)
            elif not self.ledger.met >> index & 1:
                self.ledger.met |= 1 << index
                self.note(index, 1)
                if self.ledger.met == self.all_met:
                    self.drop()

    def choose_many(self, choice: Choice) -> tuple[str, ...]:
        return choice.default or choice.options[: not choice.many]


class Risks(NamedTuple):
    figures: dict[Risk, float]  # a chance, or a mean
    exact: bool = True

    def __str__(self) -> str:
        """The words for a button; "" if nothing is at stake."""
        about = "" if self.exact else "about "
        shown = {risk.label: f"{n:.1f}" if risk.mean else percent(n) for risk, n in self.figures.items() if n}
        return ", ".join(f"{about}{figure} {label}" for label, figure in shown.items())


class RiskCalculator:
    """The risks of commands in one world, for one seat. Commands with the same risks share what they learn."""

    def __init__(self, game: AnyGame, world: AnyWorld, sight: Sight = GM) -> None:
        self.game, self.world, self.sight = game, world, sight
        self.learnt: dict[tuple[Risk, ...], DictStepper] = {}

    def risks(self, command: Command[Any]) -> Risks:
        """There are none for a command that is refused, or whose odds depend on what the seat may not see."""
        named = [command.unit, *targets_of(command)]
        if ENEMY in named or command.unit in self.sight.veiled or refusal_of(command, self.world):
            return Risks({})
        if secret := self.sight.veiled.intersection(named):
            return self._own_risks(command, secret)
        if not (risks := tuple(command.risks(self.world))):
            return Risks({})
        if (stepper := self.learnt.pop(risks, None)) is None:
            stepper = DictStepper(Memo(RiskExplorer(self.world, risks), truediv), MOST_WORK, keep_ends=False)
        tally, exact = _tally(command, stepper)
        if self.sight != GM and _read_secrets(stepper.memo.explorer, self.game, self.sight):
            return Risks({})
        self.learnt[risks] = stepper
        figures = dict.fromkeys(risks, 0.0)
        for (index, *amount), chance in tally.items():
            if amount:
                figures[risks[index]] += amount[0] * chance
        return Risks({risk: round(figure, 9) for risk, figure in figures.items()}, exact)

    def _own_risks(self, command: Command[Any], secret: frozenset[str]) -> Risks:
        """Against a secret target: what befalls the unit itself, if that is the same whatever the target is."""
        sight = structs.replace(self.sight, veiled=self.sight.veiled - secret)
        found = [
            RiskCalculator(self.game, world, sight).risks(command) for world in self.game.dummies(self.world, secret)
        ]
        own = [{risk: figure for risk, figure in risks.figures.items() if risk.own} for risks in found]
        agreed = own and all(figures == own[0] and risks.exact for figures, risks in zip(own, found, strict=True))
        return Risks(own[0] if agreed and any(own[0].values()) else {})


def _read_secrets(explorer: Explorer, game: AnyGame, sight: Sight) -> bool:
    for unit in explorer.world.units:
        read = {cell for name, cell in unit.cells.items() if cell.wanted and name != "present"}
        if read and unit.name in sight.veiled:
            return True
        for name, field in sight.concealed:
            if name == unit.name and read & explorer.cells_read(partial(game.field(field).get, unit)):
                return True
    return False


@collector_paused()
def _tally(command: Command[Any], stepper: DictStepper) -> tuple[Tally, bool]:
    memo = stepper.memo
    continuation = memo.continuation([(carry_out, (command,), ())])

    memo.most_paths = memo.paths + MOST_PATHS
    try:
        return stepper.notes(continuation), True
    except TooManyError:
        from scramline.analysis.questions.sampling import sample_stage

        memo.most_paths = None
        return sample_stage(memo, continuation, FIGHTS), False


Card = RiskCalculator
