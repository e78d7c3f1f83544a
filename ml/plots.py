"""An evaluation as a picture."""

from pathlib import Path

import numpy as np
from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score, precision_recall_curve

from ml.errors import DataError
from ml.evaluation import Evaluation, Outcome
from ml.types import TAXI

_FORMATS = ("png", "svg", "pdf")
_KOREAN_FONTS = (
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "Noto Sans KR",
    "NanumGothic",
    "Malgun Gothic",
    "AppleGothic",
)


def image_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".") or "png"
    if suffix not in _FORMATS:
        raise DataError(f"Cannot draw {path}: its name must end in .png, .svg or .pdf.")
    return suffix


def plot_evaluation(result: Evaluation, path: Path) -> None:
    """Each class's precision, recall and F1; how its messages scored; and the precision-recall curve."""
    fonts = [name for name in _KOREAN_FONTS if name in font_manager.get_font_names()]
    # With no Korean font, a label would be a row of boxes; its place in the report names it instead.
    names = {
        label: label if fonts or label.isascii() else f"class {number}"
        for number, label in enumerate(result.classes, start=1)
    }
    with rc_context(
        {"font.family": ["DejaVu Sans", *fonts], "text.parse_math": False, "legend.frameon": False}
    ):
        figure = Figure(figsize=(14, 4.6), layout="constrained")
        figure.suptitle(f"Accuracy {result.accuracy:.2%} on {len(result.outcomes):,} messages", weight="bold")
        for draw, axes in zip(
            (_draw_classes, _draw_scores, _draw_curves), figure.subplots(1, 3), strict=True
        ):
            axes.spines[["top", "right"]].set_visible(False)
            draw(axes, result, names)
        try:
            figure.savefig(path, format=image_format(path), dpi=120)
        except OSError as error:
            raise DataError(f"Cannot write {path}: {error.strerror}.") from None


def _draw_classes(axes: Axes, result: Evaluation, names: dict[str, str]) -> None:
    positions = np.arange(len(names))
    measures = (("precision", "#c6d2de"), ("recall", "#8499ad"), ("f1", "#34495e"))
    for offset, (measure, colour) in enumerate(measures, start=-1):
        values = [getattr(scores, measure) for scores in result.classes.values()]
        bars = axes.bar(
            positions + offset * 0.27, values, 0.27, color=colour, label=measure.replace("f1", "F1")
        )
        if len(names) <= 3:
            axes.bar_label(bars, fmt="%.3f", fontsize=9, padding=2)
    axes.set_xticks(positions, names.values())
    axes.set(title="Each class", ylim=(0, 1.18), yticks=np.linspace(0, 1, 6))
    axes.legend(loc="upper center", ncols=3)


def _draw_scores(axes: Axes, result: Evaluation, names: dict[str, str]) -> None:
    subject = TAXI if TAXI in names else list(names)[-1] if len(names) == 2 else None
    for index, (label, name) in enumerate(names.items()):
        scores = [
            _probability(each, subject or label, names)
            for each in result.outcomes
            if each.example.label == label
        ]
        axes.hist(
            scores,
            bins=25,
            range=(0, 1),
            log=True,
            histtype="stepfilled" if len(names) <= 2 else "step",
            alpha=0.6,
            color=f"C{index}",
            label=name,
        )
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter("")
    axes.margins(y=0.15)
    of = names[subject] if subject else "the true class; 0 where another won"
    axes.set(title="Scores by true class", xlabel=f"probability of {of}", ylabel="messages")
    axes.legend(loc="upper center", ncols=2)


def _draw_curves(axes: Axes, result: Evaluation, names: dict[str, str]) -> None:
    for index, (label, scores) in enumerate(result.classes.items()):
        if not scores.support or (TAXI in names and label != TAXI):
            continue
        truth = [each.example.label == label for each in result.outcomes]
        probabilities = [_probability(each, label, names) for each in result.outcomes]
        precision, recall, _ = precision_recall_curve(truth, probabilities)
        legend = names[label]
        if label == TAXI or len(names) == 2:
            legend += f", average precision {average_precision_score(truth, probabilities):.3f}"
        else:  # Past the model's own verdicts the scores are unknown, so the curve ends there.
            precision, recall = precision[1:], recall[1:]
        axes.plot(recall, precision, drawstyle="steps-post", color=f"C{index}", label=legend)
        axes.plot(scores.recall, scores.precision, "o", color=f"C{index}")
    axes.plot([], [], "o", color="grey", label="the model's own verdicts")
    axes.set(
        title="Precision-recall curve", xlabel="recall", ylabel="precision", xlim=(0, 1.02), ylim=(0, 1.02)
    )
    axes.legend(loc="lower left")


def _probability(outcome: Outcome, label: str, labels: dict[str, str]) -> float:
    """A reading has one score, which among more than two classes says nothing of those that lost."""
    reading = outcome.reading
    if label in (TAXI, reading.label):
        return reading.score
    return 1 - reading.score if len(labels) == 2 else 0.0
