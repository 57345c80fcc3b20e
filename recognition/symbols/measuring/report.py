"""An analysis as one HTML file that needs nothing beside it."""

import base64
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from matplotlib.figure import Figure

from recognition.symbols.features.table import NAMES
from recognition.symbols.forest.selection import MAX_CORRELATION, best_round, varying
from recognition.symbols.measuring import plots
from recognition.symbols.measuring.analysis import Analysis
from recognition.symbols.measuring.evaluation import describe_folds
from recognition.symbols.model import picture_of

MOST_CONFUSED = 15
MOST_VARIANCE = 0.9
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem }
img { width: 100% }
table { border-collapse: collapse; width: 100%; margin: 1rem 0 }
th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid #d8dde6; overflow-wrap: anywhere }
th { overflow-wrap: normal }
summary { cursor: pointer }
svg { width: 2.5rem; margin-right: .6rem; vertical-align: middle }
polyline { fill: none; stroke: currentColor; stroke-width: 4; stroke-linecap: round; stroke-linejoin: round }
"""


def html_report(analysis: Analysis) -> str:
    """The whole page, with its pictures inside it."""
    data, best = analysis.data, analysis.trials[0]
    sample = f" They are an even sample: {analysis.left_out:,} more were left out." if analysis.left_out else ""
    needed = np.searchsorted(analysis.explained.cumsum(), MOST_VARIANCE) + 1
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Feature analysis</title>
<style>{STYLE}</style>
<main>
<h1>Feature analysis</h1>
<p>{len(data.inks):,} sketches of {len(data.labels):,} classes.{sample} {describe_folds(data, analysis.folds)}
The best classifier on these features is {best.name}, at {np.mean(best.accuracies):.1%}.</p>
{_filter(analysis)}
<h2>Principal components</h2>
<p>Of the standardised features that pass the filter.
{needed} components explain {MOST_VARIANCE:.0%} of the variance.</p>
{_image(plots.principal_components(analysis), "Sketches on the first two components, and the variance explained")}
<h2>Feature importance</h2>
{_image(plots.importance(analysis), "The most important features")}
{_elimination(analysis)}
{_classifiers(analysis)}
{_confusion(analysis)}
</main>
</html>
"""


def _filter(analysis: Analysis) -> str:
    changing = varying(analysis.table)
    constant, dropped = np.setdiff1d(range(len(NAMES)), changing), np.setdiff1d(changing, analysis.kept)
    return f"""<h2>Correlation filter</h2>
<p>Of two features that correlate above {MAX_CORRELATION}, the one more like all the others is dropped.
That leaves {len(analysis.kept)} of {len(NAMES)}.</p>
{_image(plots.correlation(analysis), "Correlations between the features, before and after the filter")}
{_features("Dropped as correlated", dropped)}
{_features("Dropped as constant", constant)}"""


def _elimination(analysis: Analysis) -> str:
    best = best_round(analysis.rounds)
    return f"""<h2>Recursive feature elimination</h2>
<p>Each round cross-validates a small forest and drops its least important features.
It does best with {len(best.columns)}, at {best.accuracy:.1%}.</p>
{_image(plots.elimination(analysis), "Accuracy against the number of features")}
{_features("Selected, most important first", best.columns)}"""


def _classifiers(analysis: Analysis) -> str:
    rows = [(trial.name, trial.stand_in, f"{np.mean(trial.accuracies):.1%}") for trial in analysis.trials]
    return f"""<h2>Classifiers</h2>
<p>On the selected features. Those were chosen on the same folds, so the figures are a little optimistic.</p>
{_image(plots.classifiers(analysis), "Accuracy of the seven classifiers")}
{_table(("In the thesis", "Here", "Accuracy"), rows)}"""


def _confusion(analysis: Analysis) -> str:
    pairs = zip(analysis.truths.tolist(), analysis.trials[0].answers.tolist(), strict=True)
    mistakes = Counter(pair for pair in pairs if pair[0] != pair[1]).most_common(MOST_CONFUSED)
    rows = [(_symbol(analysis, truth), _symbol(analysis, answer), str(count)) for (truth, answer), count in mistakes]
    return f"""<h2>Confusion matrix</h2>
<p>Of the best classifier, with classes in the order of their names.</p>
{_image(plots.confusion(analysis), "The confusion matrix")}
{_table(("True class", "Taken for", "Times"), rows) if rows else "<p>It made no mistakes.</p>"}"""


def _symbol(analysis: Analysis, number: int) -> str:
    """A class's name, after its first sketch."""
    picture = picture_of(analysis.data.inks[int(np.argmax(analysis.data.classes == number))])
    lines = "".join(f'<polyline points="{" ".join(f"{x},{y}" for x, y in [part[0], *part])}"/>' for part in picture)
    return f'<svg viewBox="-4 -4 108 108" aria-hidden="true">{lines}</svg>{escape(analysis.data.labels[number])}'


def _features(title: str, columns: np.ndarray) -> str:
    names = ", ".join(map(plots.feature_name, columns))
    return f"<details><summary>{title} ({len(columns)})</summary><p>{names}</p></details>"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are HTML."""
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{''.join(f'<th>{head}</th>' for head in heads)}</tr>{body}</table>"


def _image(figure: Figure, description: str) -> str:
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return f'<img alt="{description}" src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
