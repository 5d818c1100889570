import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.engine import Refused, money


@pytest.mark.parametrize(
    ("typed", "hundredths"),
    [
        ("1,000", 1000_00),
        ("1000 gp", 1000_00),
        (" 250 ", 250_00),
        ("1 000", 1000_00),
        ("1\N{NARROW NO-BREAK SPACE}000 GP", 1000_00),
        ("1,234,567.89", 1_234_567_89),
        ("1 234,5", 1234_50),
        ("0.1", 10),
        (".5", 50),
        ("0,5", 50),
        ("12,50gp", 12_50),
        ("+5", 5_00),
        ("２５０", 250_00),
        ("0", 0),
    ],
)
def test_gold_is_read_as_meant(typed, hundredths):
    assert money.parse_gold(typed) == hundredths


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000", "two decimals"),
        ("0,125", "two decimals"),
        ("-5", "negative"),
        ("5 sp", "such as"),
        ("1e3", "such as"),
        ("NaN", "such as"),
        ("gp", "such as"),
        ("1,000,5", "such as"),
        ("10 00", "such as"),
        ("9" * 5000, "such as"),
        ("1,000,000,001", "The most"),
    ],
)
def test_gold_that_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        money.parse_gold(typed)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, money.MOST_GOLD))
def test_any_amount_reads_back_as_it_is_printed(amount):
    assert money.parse_gold(money.gp(amount)) == amount


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**6), 10**6), st.integers(1, 60))
def test_shares_lose_nothing_and_differ_by_a_hundredth_at_most(total, people):
    shares = money.shares(total, people)
    assert sum(shares) == total
    assert max(shares) - min(shares) <= 1
