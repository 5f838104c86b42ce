import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import lasius


def test_tours_through_points_and_by_costs():
    corners = [[0, 0], [1, 1], [1, 0], [0, 1]]
    assert lasius.solve_tour(corners).fun == pytest.approx(4)
    path = lasius.solve_tour(corners, first=0, last=3)
    assert list(path.x) == [0, 2, 1, 3]
    quarter = lasius.solve_tour([[0, 0], [90, 0]], distance="great-circle", open=True)
    assert quarter.fun == pytest.approx(10_000, rel=0.01)
    one_way = np.where(np.roll(np.eye(5), 2, axis=1), 1, np.inf)
    assert list(lasius.solve_tour(costs=one_way, first=0).x) == [0, 2, 4, 1, 3]
    with pytest.raises(lasius.Error, match="costs="):
        lasius.solve_tour(one_way)


def test_columns_named_as_degrees_are_degrees_in_any_order():
    frame = pd.DataFrame({"city": ["a", "b"], "Lon": [0, 180], "Lat": [60, 60]})
    for distance in None, "great-circle":
        found = lasius.solve_tour(frame, distance=distance, open=True)
        assert found.fun == pytest.approx(6_670, rel=0.01)
    assert lasius.solve_tour(frame[["Lon", "Lat"]], distance="euclidean", open=True).fun == 180


def test_a_triangle_of_costs_is_mirrored():
    zeros = np.triu([[0, 5, 6], [5, 0, 8], [6, 8, 0]])
    gaps = np.where(zeros, zeros, np.nan)
    assert lasius.solve_tour(costs=gaps).fun == lasius.solve_tour(costs=gaps.T).fun == 19
    with pytest.raises(lasius.Error, match="triangle=True"):
        lasius.solve_tour(costs=zeros)
    assert lasius.solve_tour(costs=zeros, triangle=True).fun == 19
    assert lasius.solve_tour(costs=zeros, triangle=False).fun == 6


def test_an_assignment_is_the_best_of_all():
    flows, distances = np.random.default_rng(0).integers(0, 9, (2, 6, 6))

    def cost(places):
        return (flows * distances[np.ix_(places, places)]).sum()

    result = lasius.solve_assignment(flows, distances)
    assert result.fun == cost(result.x) == min(map(cost, itertools.permutations(range(6))))


def test_itemsets_and_rules_of_lists_and_of_a_table():
    baskets = [["tea", "milk"], ["tea", "milk", 7], ["tea", None], [7, None]]
    table = pd.DataFrame([{item: item in basket for item in ["tea", "milk", 7]}
                          for basket in baskets])
    for given in (baskets, table, table.astype("boolean"), table.astype({"tea": int}),
                  table.astype(str), table.astype(str).replace({"True": "Yes", "False": "no"})):
        itemsets, rules = lasius.mine(given, 0.5, min_confidence=0.9)
        assert {itemset.items: itemset.baskets for itemset in itemsets} == {
            ("tea",): 3, ("milk",): 2, (7,): 2, ("tea", "milk"): 2}
        assert rules == [lasius.Rule(("milk",), ("tea",), 0.5, 1, pytest.approx(4 / 3))]


def test_a_matrix_of_baskets_has_a_column_for_each_item():
    marks = np.array([[0, 0, 1], [0, 0, 1], [1, 0, 0]])
    for given in (marks, sparse.csr_matrix(marks), marks.tolist(), marks.astype(bool).tolist()):
        assert lasius.mine(given, 0.5)[0] == [lasius.Itemset((2,), 2)]
    with pytest.raises(lasius.Error, match="as lists"):
        lasius.mine(5 * marks, 0.5)
    with pytest.raises(lasius.Error, match="no gaps"):
        lasius.mine(pd.DataFrame({"tea": [True, None]}, dtype="boolean"), 0.5)
    with pytest.raises(lasius.Error, match="must be a list"):
        lasius.mine([{"tea": True, "milk": False}], 0.5)
