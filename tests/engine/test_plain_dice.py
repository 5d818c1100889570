import pytest

from campaign.engine import PlainDice, Refused


@pytest.mark.parametrize(
    ("typed", "label", "highest"),
    [
        ("2d6+3", "2d6+3", 15),
        ("d20", "1d20", 20),
        (" 4D6 - 1d4 + 2 ", "4d6−1d4+2", 22),
        ("2 d 8 – 1", "2d8−1", 15),
        ("-3+d%", "−3+1d100", 97),
    ],
)
def test_dice_are_read_as_people_write_them(typed, label, highest):
    dice = PlainDice.parse(typed)

    assert (dice.label, dice.roll(lambda sides: sides).total) == (label, highest)
    assert PlainDice.parse(dice.label) == dice


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "as in d20"),
        ("2d", "as in d20"),
        ("2d6+", "as in d20"),
        ("2d6 3", "as in d20"),
        ("2d6*2", "as in d20"),
        ("7", "at least one die"),
        ("0d6", "number of dice"),
        ("60d6+41d4", "from 1 to 100"),
        ("d1", "from 2 to 1,000"),
        ("d6+10001", "from 0 to 10,000"),
        ("d6+" * 40, "at most 100 characters"),
    ],
)
def test_what_is_not_dice_or_is_too_much_is_refused(typed, message):
    with pytest.raises(Refused, match=message):
        PlainDice.parse(typed)


def test_real_dice_are_typed_in_the_order_of_the_expression():
    dice = PlainDice.parse("d10-d4+1")

    assert dice.resolve_typed("0 3").summary == "Total 8"
    with pytest.raises(Refused, match="A d4 has no face 7"):
        dice.resolve_typed("3 7")
    with pytest.raises(Refused, match="needs 2 dice"):
        dice.resolve_typed("3")
