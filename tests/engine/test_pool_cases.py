"""The worked checks in tests/cases."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from campaign.engine import PoolCheck

CASES = Path(__file__).parent.parent / "cases"


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("row", rows("pool_rolls.jsonl"))
def test_a_worked_roll_gives_its_successes_and_degree(row):
    result = PoolCheck.from_dict(row["check"]).resolve(row["faces"], again=row["again"])

    assert (result.successes, result.degree) == (row["successes"], row["degree"])


@pytest.mark.parametrize("row", rows("pool_odds.jsonl"))
def test_a_worked_check_gives_its_exact_odds(row):
    check = PoolCheck.from_dict(row["check"])
    expected = {degree: Fraction(chance) for degree, chance in row["odds"].items()}

    assert check.dice == row["dice"]
    assert check.odds() == expected
    assert check.forecast().degrees == expected
