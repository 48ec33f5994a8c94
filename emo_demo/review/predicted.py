"""A column of another model's predictions, in the place of a second checkpoint's results."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emo_demo.files.headers import distinct_names
from emo_demo.inspection.matching import Reading
from emo_demo.inspection.predictions import Predictions
from emo_demo.review.document import Document
from emo_demo.review.run import Run


class PredictedRun(Run):
    """It has verdicts and no scores, which is all that a `Pair` asks of a run."""

    def __init__(self, predictions: Predictions) -> None:
        self.name, self.heads = predictions.name, dict(predictions.heads)
        self._readings = predictions.readings
        # A row with no prediction is no fair test either, and is left out for both in that way.
        self.trained_on = self.column("status") != "ok"

    def by_row(self, of_reading: Callable[[Reading], object]) -> NDArray[Any]:
        return np.fromiter(map(cache(of_reading), self._readings), dtype=object)

    def column(self, name: str) -> NDArray[Any]:
        return self.by_row(lambda reading: getattr(reading, name))


def spare_columns(document: Document) -> dict[str, int]:
    """By name, the places of the columns that could hold predictions."""
    names = enumerate(distinct_names(document.table.header))
    return {name: place for place, name in names if place not in document.columns.taken}
