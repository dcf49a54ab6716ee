"""The results of an evaluation."""

from statistics import mean

from pydantic import BaseModel, computed_field

from heartkeep_cli.evaluation.rubric import Scores


class Result(BaseModel):
    scenario: str
    message: str
    response: str
    generator: str
    rules: dict[str, bool]
    model_labelled_scores: Scores | None = None


class Report(BaseModel):
    model: str
    judge: str | None
    results: list[Result]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def adherence(self) -> dict[str, tuple[int, int]]:
        """For each rule, the turns that kept it and the turns that it applied to."""
        verdicts: dict[str, list[bool]] = {}
        for result in self.results:
            for rule, held in result.rules.items():
                verdicts.setdefault(rule, []).append(held)
        return {rule: (sum(held), len(held)) for rule, held in verdicts.items()}

    def describe(self) -> str:
        lines = [f"Policy adherence of {self.model}, checked in code:"]
        lines += [f"  {kept:3} of {applied:<3} {rule}" for rule, (kept, applied) in self.adherence.items()]
        for result in self.results:
            if broken := [rule for rule, held in result.rules.items() if not held]:
                lines += ["", f"Not kept: {'; '.join(broken)}", f"  > {result.message}", f"  {result.response}"]
        return "\n".join([*lines, *self._describe_scores()])

    def _describe_scores(self) -> list[str]:
        if self.judge is None:
            return []
        scored = [result.model_labelled_scores for result in self.results if result.model_labelled_scores]
        title = (
            f"Rubric scores out of 5, model-labelled by {self.judge}, on {len(scored)} of {len(self.results)} replies:"
        )
        names = Scores.model_fields if scored else {}
        return ["", title, *(f"  {mean(getattr(scores, name) for scores in scored):.1f} {name}" for name in names)]
