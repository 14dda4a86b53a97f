"""audit's columns as Fairlearn computes them, for the tests and the benchmark."""

from typing import Any

import numpy as np
from fairlearn import metrics
from sklearn.metrics import accuracy_score, precision_score

COLUMNS = {
    "인원": metrics.count,
    "기저율": lambda outcome, decision: np.mean(outcome),
    "선택률": metrics.selection_rate,
    "FPR": metrics.false_positive_rate,
    "FNR": metrics.false_negative_rate,
    "PPV": precision_score,
    "정확도": accuracy_score,
}


def metric_frame(outcome: Any, decision: Any, group: Any, **options: Any) -> metrics.MetricFrame:
    return metrics.MetricFrame(
        metrics=COLUMNS, y_true=outcome, y_pred=decision, sensitive_features=group, **options
    )
