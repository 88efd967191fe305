import pytest

from agents.grading.agreement import kappa, kappa_interval, mean_kappa


def test_kappa_matches_its_definition_by_a_table_of_counts():
    first, second = [0, 1, 1, 2, 3, 3, 2, 0], [0, 1, 2, 2, 3, 1, 3, 1]
    observed = sum((a - b) ** 2 for a, b in zip(first, second, strict=True))
    expected = sum(first.count(a) * second.count(b) * (a - b) ** 2 for a in range(4) for b in range(4)) / 8
    assert kappa(first, second) == pytest.approx(1 - observed / expected)
    assert (kappa(first, first), kappa([1] * 8, second), kappa(first, [1] * 8)) == (1, 0, None)


def test_the_interval_narrows_with_more_essays():
    pairs = [(0, 0), (1, 1), (1, 2), (2, 2), (3, 1), (3, 3)]
    (low, high), (closer_low, closer_high) = kappa_interval([pairs * 2]), kappa_interval([pairs * 20])
    assert low < closer_low < mean_kappa([pairs]) < closer_high < high
