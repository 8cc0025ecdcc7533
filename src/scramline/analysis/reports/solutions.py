"""One goal, solved with each of several values."""

from dataclasses import dataclass
from typing import Any

from scramline.analysis.reports import assumptions
from scramline.analysis.reports.solution import Solution
from scramline.analysis.reports.sweep import MOST_LISTED, Varied
from scramline.analysis.reports.wording import Bar, Section


@dataclass(frozen=True, repr=False)
class Solutions(Varied):
    """Solutions side by side. `settings[n]` gave `solutions[n]`."""

    solutions: list[Solution]

    @property
    def exact(self) -> bool:
        return all(solution.exact for solution in self.solutions)

    @property
    def measure(self) -> str:
        first = self.solutions[0]
        kind = "chance that" if first.is_chance else "mean of"
        return f"{'Highest' if first.maximize else 'Lowest'} {kind} {first.goal}"

    def sections(self) -> list[Section]:
        sizes = [abs(float(solution.value)) for solution in self.solutions]
        whole = 1 if self.solutions[0].is_chance else max(sizes) or 1
        figures = [f"{each.figure(each.policy.value)}; first {each.advice()}" for each in self.solutions]
        bars = list(map(Bar, self.labels, (size / whole for size in sizes), figures))
        return [Section(f"{self.measure}, by {self.title}", bars)]

    def remarks(self) -> list[str]:
        return list(dict.fromkeys(remark for solution in self.solutions for remark in solution.remarks()))

    def data(self) -> dict[str, Any]:
        variants = [{"vary": s, **solution.data()} for s, solution in zip(self.settings, self.solutions, strict=True)]
        return {"sentence": str(self), "exact": self.exact, "variants": variants}

    def svg(self) -> str:
        from scramline.analysis.reports import charts

        series, is_chance = {self.measure: [each.value for each in self.solutions]}, self.solutions[0].is_chance
        caption = f"{'' if self.exact else 'Estimated by sampling.'} {assumptions.in_brief(*self.solutions)}".strip()
        if self.numeric and len(self.settings) > 2:
            return charts.lines(self.title, self.labels, series, caption, is_chance)
        return charts.bars(self.labels, series, caption, is_chance)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        joint = "at" if self.numeric else "for"
        figures = (each.brief(each.policy.value) for each in self.solutions)
        pairs = [f"{figure} {joint} {label}" for figure, label in zip(figures, self.labels, strict=True)]
        if len(pairs) > MOST_LISTED:
            pairs = [*pairs[: -1 : len(pairs) // 5 + 1], pairs[-1]]
        sampled = "" if self.exact else " (those with “about” are estimates)"
        finding = f"{self.measure}, by {self.title}: {', '.join(pairs)}{sampled}."
        return f"{finding} {assumptions.in_brief(*self.solutions)}".rstrip()

    def __repr__(self) -> str:
        return f"<Solutions: {self}>"
