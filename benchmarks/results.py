"""The results, as a Markdown table."""

from dataclasses import astuple, dataclass
from statistics import median

HEADING = "| Measure | Result | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    measure: str
    result: str
    against: str = ""
    ratio: float | None = None
    target: str = ""
    met: bool | None = None

    def __str__(self):
        measure, result, against, ratio, target, met = astuple(self)
        verdict = {None: "", True: "yes", False: "**no**"}[met]
        cells = measure, result, against, f"{ratio:.2f}×" if ratio else "", target, verdict
        return f"| {' | '.join(cells)} |"


def compare(measure, times, peer, peers_times, most):
    """Medians of times in seconds."""
    ours, theirs = median(times), median(peers_times)
    ratio = ours / theirs
    against = f"{peer}, {_show(theirs)}"
    return Row(measure, _show(ours), against, ratio, f"at most {most}×", round(ratio, 2) <= most)


def _show(seconds):
    return f"{seconds * 1e3:.2f} ms" if seconds > 5e-4 else f"{seconds * 1e6:.1f} µs"
