"""The figures of the analysis report."""

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from recognition.symbols.features.table import NAMES
from recognition.symbols.forest.selection import best_round, correlations, varying
from recognition.symbols.measuring.analysis import Analysis

WIDTH = 9  # inches
MOST_IMPORTANT = 25
COLOURED_CLASSES = 10
NAMED_CLASSES = 40
MAX_CELLS = 250  # a side of the confusion matrix; more classes than this share cells
LABEL_LENGTH = 28


def feature_name(column: int) -> str:
    """The number and the name of a column of the table."""
    return f"a{column} {NAMES[column]}"


def _figure(height: float) -> Figure:
    return Figure((WIDTH, height), dpi=130, layout="constrained")


def _short(label: str) -> str:
    """Matplotlib reads text between dollar signs as a formula, and hides legend entries that begin with "_"."""
    return " " + (label if len(label) <= LABEL_LENGTH else f"…{label[1 - LABEL_LENGTH :]}").replace("$", r"\$")


def correlation(analysis: Analysis) -> Figure:
    """The features' correlations, before and after the filter."""
    figure = _figure(4.2)
    panels = figure.subplots(1, 2)
    for axes, columns, title in zip(panels, (varying(analysis.table), analysis.kept), ("Before", "After"), strict=True):
        image = axes.imshow(correlations(analysis.table[:, columns]), cmap="RdBu_r", vmin=-1, vmax=1)
        ticks = range(0, len(columns), len(columns) // 9 + 1)
        names = [f"a{columns[tick]}" for tick in ticks]
        axes.set(title=f"{title}: {len(columns)} features", xticks=ticks, yticks=ticks)
        axes.set(xticklabels=names, yticklabels=names)
        axes.tick_params(labelsize=8)
    figure.colorbar(image, ax=panels, label="Correlation", shrink=0.85)
    return figure


def principal_components(analysis: Analysis) -> Figure:
    """The sketches on the first two components, and the variance that the components explain."""
    figure = _figure(4.8)
    scatter, curve = figure.subplots(1, 2, width_ratios=(3, 2))
    x, y = np.pad(analysis.components, ((0, 0), (0, 1))).T[:2]
    scatter.scatter(x, y, s=4, color="0.85", linewidths=0)
    labels = analysis.data.labels
    for number in range(0, len(labels), max(len(labels) // COLOURED_CLASSES, 1))[:COLOURED_CLASSES]:
        rows = analysis.data.classes == number
        scatter.scatter(x[rows], y[rows], s=14, linewidths=0, label=_short(labels[number]))
    scatter.set(xlabel="First component", ylabel="Second component")
    figure.legend(loc="outside lower center", ncols=4, fontsize=8, frameon=False)
    curve.plot(np.arange(len(analysis.explained)) + 1, analysis.explained.cumsum())
    curve.set(xlabel="Components", ylabel="Variance explained", ylim=(0, 1.02))
    curve.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def importance(analysis: Analysis) -> Figure:
    """The features that the first forest leaned on most."""
    figure = _figure(5.2)
    axes, first = figure.subplots(), analysis.rounds[0]
    axes.barh([feature_name(column) for column in first.columns[:MOST_IMPORTANT]], first.importances[:MOST_IMPORTANT])
    axes.invert_yaxis()
    axes.set(xlabel="Share of the forest's decrease in impurity", ymargin=0.01)
    axes.tick_params(labelsize=9)
    return figure


def elimination(analysis: Analysis) -> Figure:
    """Accuracy against the number of features."""
    figure = _figure(3.2)
    axes, best = figure.subplots(), best_round(analysis.rounds)
    axes.plot([len(each.columns) for each in analysis.rounds], [each.accuracy for each in analysis.rounds], "o-")
    axes.plot(len(best.columns), best.accuracy, "o", markersize=13, fillstyle="none", label="Selected")
    axes.set(xlabel="Features", ylabel="Accuracy", ylim=(0, min(1.2 * best.accuracy + 0.01, 1.06)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc="lower right", frameon=False)
    return figure


def classifiers(analysis: Analysis) -> Figure:
    """The accuracy of each classifier."""
    figure = _figure(2.8)
    axes = figure.subplots()
    means, spreads = np.transpose([(np.mean(each.accuracies), np.std(each.accuracies)) for each in analysis.trials])
    axes.barh([trial.name for trial in analysis.trials], means, xerr=spreads)
    axes.invert_yaxis()
    axes.set(xlabel="Accuracy, with its deviation between folds", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def confusion(analysis: Analysis) -> Figure:
    """The best classifier's confusion matrix."""
    figure = _figure(7.5)
    axes, labels = figure.subplots(), analysis.data.labels
    edges = np.linspace(-0.5, len(labels) - 0.5, min(len(labels), MAX_CELLS) + 1)
    counts = np.histogram2d(analysis.truths, analysis.trials[0].answers, (edges, edges))[0]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    extent = edges[0], edges[-1], edges[-1], edges[0]
    image = axes.imshow(shares, cmap="Blues", norm=PowerNorm(0.5, 0, 1), extent=extent, interpolation="nearest")
    axes.set(xlabel="Answer", ylabel="True class")
    if len(labels) <= NAMED_CLASSES:
        axes.set_xticks(range(len(labels)), map(_short, labels), rotation=90, fontsize=8)
        axes.set_yticks(range(len(labels)), map(_short, labels), fontsize=8)
    figure.colorbar(image, label="Share of the row's sketches", format=PercentFormatter(1), shrink=0.7)
    return figure
