import pytest
from sklearn.metrics import f1_score

from emo_demo.inspection.comparison import Confusion, Share, compare


def test_wilsons_interval():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(10, 10).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_scores_agree_with_scikit_learn_and_either_label_is_right():
    truth, said = "aaabbc", "abdbbd"
    confusion = Confusion.of(zip(map(tuple, truth), said, strict=True))
    expected = f1_score(list(truth), list(said), labels=list("abc"), average="macro")
    assert confusion.macro_f1 == pytest.approx(expected)
    assert confusion.accuracy == (3, 6)
    assert Confusion.of([(("a", "b"), "b"), (("a", "b"), "c")]) == {("b", "b"): 1, ("a", "c"): 1}


def test_rows_that_were_trained_on_or_not_scored_are_left_out():
    result = compare(
        ["a", "a", "b", "", "a"],
        ["b", "b", "a", "", "b"],
        [("b",), ("b",), ("b",), ("b",), ()],
        [True, False, False, False, False],
    )
    assert (result.changed, result.compared, result.left_out) == ([1, 2, 4], 3, 1)
    assert (result.mended, result.broken, result.difference.value) == (1, 1, 0)


@pytest.mark.parametrize(("mended", "is_clear"), [(5, False), (20, True)])
def test_the_interval_is_paired(mended, is_clear):
    """Each accuracy alone is known to five points, so only pairing can tell these apart."""
    first, second = ["a"] * 200 + ["b"] * 200, ["a"] * (200 + mended) + ["b"] * (200 - mended)
    result = compare(first, second, [("a",)] * 400, [False] * 400)
    assert result.difference.value == pytest.approx(mended / 400)
    assert 0 <= result.difference.low < result.difference.high < 0.08
    assert result.is_clear == is_clear
