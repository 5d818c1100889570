import pytest

from campaign.engine import core_levels
from campaign.engine.settlements import size_of


@pytest.mark.parametrize(
    ("least", "most", "name", "tier"),
    [
        (0, 19, "Wilderness", 0),
        (20, 80, "Thorp", 1),
        (81, 400, "Hamlet", 2),
        (401, 900, "Village", 2),
        (901, 2_000, "Small Town", 3),
        (2_001, 5_000, "Large Town", 3),
        (5_001, 12_000, "Small City", 4),
        (12_001, 25_000, "Large City", 4),
        (25_001, 10**9, "Metropolis", 5),
    ],
)
def test_population_sets_the_size_and_the_highest_tier(least, most, name, tier):
    assert {(size.name, size.highest_tier) for size in map(size_of, (least, most))} == {(name, tier)}


def test_the_cap_rises_every_ten_levels_up_to_legendary():
    levels = (1, 9, 10, 19, 20, 29, 30, 39, 40, 100)
    assert [core_levels.tier_cap(level) for level in levels] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_each_fifth_level_is_owed_until_it_is_taken():
    assert core_levels.owed(4, []) == []
    assert core_levels.owed(17, [10]) == [5, 15]
