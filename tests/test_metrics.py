from dataclasses import astuple

import numpy as np
import pytest
from sklearn.metrics import f1_score

from emo_demo import metrics
from emo_demo.metrics import Difference, Share


def test_a_bootstrap_matches_the_textbook():
    found = metrics.estimate(metrics.mean, [1.0] * 800 + [0.0] * 200)
    margin = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert astuple(found) == pytest.approx((0.8, 0.8 - margin, 0.8 + margin), abs=0.005)


def test_wilsons_interval():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    ("metric", "columns"),
    [
        (metrics.mean, [[True] * 10]),
        (metrics.accuracy, [[1] * 10] * 2),
        (metrics.f1("macro"), [[1] * 10] * 2),
    ],
    ids=["share", "accuracy", "F1"],
)
def test_ten_right_in_ten_is_no_certainty(metric, columns):
    assert astuple(metrics.estimate(metric, *columns)) == pytest.approx((1, 0.7225, 1), abs=1e-4)


def test_four_rows_that_agree_leave_the_difference_open():
    assert str(Difference(0, 0, 4)) == "0 points (paired 95% interval −46.2 to +46.2)"


@pytest.mark.parametrize(("mended", "is_clear"), [(5, False), (20, True)])
def test_the_interval_is_paired(mended, is_clear):
    """Each accuracy alone is known to five points, so only pairing can tell these apart."""
    found = Difference.of((row < 200, row < 200 + mended) for row in range(400))
    assert found.estimate.value == pytest.approx(mended / 400)
    assert (found.is_clear, found.estimate.high < 0.08) == (is_clear, True)


@pytest.mark.parametrize("rows", [4, 10, 30])
@pytest.mark.parametrize("chances", [(0.1, 0.1), (0.3, 0.05), (0.02, 0.0)])
def test_the_paired_interval_covers_the_truth_on_few_rows(rows, chances):
    draws = np.random.default_rng(0).multinomial(rows, [*chances, 1 - sum(chances)], 1000)
    found = (Difference(mended, broken, rows).estimate for mended, broken, _ in draws.tolist())
    assert sum(one.low <= chances[0] - chances[1] <= one.high for one in found) >= 930


@pytest.mark.parametrize("average", ["micro", "macro", "weighted"])
@pytest.mark.parametrize(("shape", "labels"), [((60,), [0, 1, 3, 7]), ((60, 5), None)])
def test_f1_agrees_with_scikit_learn(average, shape, labels):
    truth, said = np.random.default_rng(0).integers(5 if labels else 2, size=(2, *shape))
    expected = f1_score(truth, said, labels=labels, average=average, zero_division=0)
    assert metrics.f1(average, labels)(truth, said) == pytest.approx(expected)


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
