import numpy as np
import pytest

from emo_demo import metrics


def test_the_interval_of_a_share_matches_the_textbook():
    found = metrics.estimate(metrics.mean, [1] * 800 + [0] * 200)
    margin = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert (found.low, found.value, found.high) == pytest.approx(
        (0.8 - margin, 0.8, 0.8 + margin), abs=0.005
    )


def test_micro_f1_can_leave_a_label_out():
    truth, predicted = np.array([0, 0, 1, 2, 2, 2]), np.array([0, 2, 1, 1, 2, 2])
    assert metrics.f1("micro", [0, 1])(truth, predicted) == pytest.approx(2 / 3)


def test_an_unscored_row_counts_as_wrong():
    assert metrics.f1("macro")(np.array([0, 0, 1]), np.array([0, -1, 1])) == pytest.approx(5 / 6)


def test_auc_uses_weights_and_skips_a_column_with_one_answer():
    truth = np.array([[1, 0], [0, 0], [0, 0]])
    scores = np.array([[0.5, 0], [0.9, 0], [0.1, 0]])
    assert metrics.mean_auc(truth, scores, np.array([1, 1, 3])) == 0.75


def test_calibration_error_is_the_gap_between_claim_and_outcome():
    right, confidence = np.array([1, 0, 1, 1]), np.array([0.9, 0.9, 0.6, 0.6])
    assert metrics.calibration_error(right, confidence) == pytest.approx(0.4)
