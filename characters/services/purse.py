from collections.abc import Sequence

from campaign.actions import Action
from campaign.engine import money
from campaign.engine.errors import Refused
from characters import ledger
from characters.models import Character


def _check_some(amount: int) -> None:
    if not amount:
        raise Refused("Enter more than 0 gp.", "amount")


def adjust(action: Action, character: Character, amount: int, reason: str = "") -> None:
    _check_some(amount)
    ledger.change_gold(action.event("gold"), character, amount, reason)


def give(action: Action, giver: Character, taker: Character, amount: int, reason: str = "") -> None:
    _check_some(amount)
    if giver.is_draft or taker.is_draft:
        raise Refused("Gold changes hands only between characters that the DM has accepted.")
    if giver == taker:
        raise Refused("Choose someone else to give it to.", "to")
    event = action.event("gold")
    purpose = f": {reason}" if reason else ""
    ledger.change_gold(event, giver, -amount, f"To {_as_known_to(giver, taker)}{purpose}")
    ledger.change_gold(event, taker, amount, f"From {_as_known_to(taker, giver)}{purpose}")
    ledger.notify(event, taker, f"{taker.name} got {money.gp(amount)} from {_as_known_to(taker, giver)}.")


def _as_known_to(reader: Character, other: Character) -> str:
    """Players read a character's history, and may not learn of an NPC there."""
    return "someone" if other.npc and not reader.npc else other.name


def award(
    action: Action, characters: Sequence[Character], amount: int, reason: str = "", *, split: bool = False
) -> None:
    """A negative amount charges them. If one cannot pay, nobody does."""
    _check_some(amount)
    amounts = money.shares(amount, len(characters)) if split else [amount] * len(characters)
    event = action.event("gold")
    for character, share in zip(characters, amounts, strict=True):
        ledger.change_gold(event, character, share, reason or "From the DM")
        verb = "got" if amount > 0 else "paid"
        ledger.notify(
            event,
            character,
            f"{character.name} {verb} {money.gp(abs(share))}{f': {reason}' if reason else '.'}",
        )
