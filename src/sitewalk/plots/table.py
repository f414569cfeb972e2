"""A chart of any records: those of a table, or those that selectors took."""

from sitewalk.plots.plan.planning import plan
from sitewalk.plots.request import PlotRequest
from sitewalk.questions.dataset import Dataset


def plot_dataset(dataset: Dataset, request: PlotRequest) -> None:
    chart = plan(dataset, request.check_columns(dataset.columns))

    # matplotlib takes half a second to import, which a mistake in a name need not wait for.
    from sitewalk.plots.draw.drawing import draw

    draw(chart, request.path)
