"""What `ablate` shows of a roguelike run, in words."""

from rogueboard.lab.output.formatting import format_inline
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.run_ablation import BOARDS, Price, RunAblation

PRICE = Metric("turns")  # It is shown as any mean is.

_VERDICTS = {"higher": "helps", "lower": "hurts", "undecided": "undecided"}


def finding(ablation: RunAblation) -> str:
    """Return the sentence that says how the run goes as it stands."""
    metric = study_metric(ablation, ablation.metric)
    boards, figure = format_inline(PRICE, ablation.whole[BOARDS]), format_inline(metric, ablation.whole[metric.name])
    return f"Boards passed as the run stands: {boards}. {metric.title}: {figure}."


def verdict(part: Price) -> str:
    """Return a word for what a part's price shows."""
    return _VERDICTS[part.verdict] if part.games else "never drawn"


def notes(ablation: RunAblation) -> list[str]:
    """Return the sentences that explain the table of prices."""
    found = [
        "A price is how many more boards a run passes if it starts with that part. "
        "Relics are given a few at a time, so each is priced in random company."
    ]
    if any(part.price.low is None for part in ablation.parts if part.games):
        found.append("Some parts were in too few runs to have an interval; ask for more games.")
    if not all(part.games for part in ablation.parts):
        found.append("A relic is never drawn if the starting army lacks the pieces that it needs, or by chance.")
    return found
