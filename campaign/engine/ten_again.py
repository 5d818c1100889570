"""The extra dice of 10 Again: one for every face 10, those on extra dice included."""

from collections.abc import Sequence

from campaign.engine.dice import D10, Dice, count_dice, parse_faces, require_count, require_faces
from campaign.engine.errors import Refused

Faces = tuple[int, ...]


def throw(size: int, ten_again: bool, dice: Dice) -> tuple[Faces, Faces]:
    """A pool's faces, and its 10 Again dice."""
    faces = tuple(dice(D10) for _ in range(size))
    again: list[int] = []
    while ten_again and len(again) < _earned(faces, again):
        again.append(dice(D10))
    return faces, tuple(again)


def read_throw(size: int, ten_again: bool, text: str) -> tuple[Faces, Faces]:
    """The same from typed dice, in which the 10 Again dice follow the pool's."""
    typed = parse_faces(text, D10)
    faces, again = (typed[:size], typed[size:]) if ten_again else (typed, ())
    require_throw(size, ten_again, faces, again)
    return faces, again


def require_throw(size: int, ten_again: bool, faces: Sequence[int], again: Sequence[int]) -> None:
    require_faces([*faces, *again], D10)
    if not ten_again:
        require_count(len(faces), size)
        if again:
            raise Refused("This check has no 10 Again, so it takes no extra dice.", "faces")
        return
    require_count(len(faces), size, "After them, type one 10 Again die for each 10.")
    owed = _earned(faces, ())
    for position, face in enumerate(again):
        if position < owed and face == D10:
            owed += 1
    hint = f"Type the pool's {count_dice(size)} first, then one 10 Again die for each 10."
    require_count(size + len(again), size + owed, hint)


def _earned(faces: Sequence[int], again: Sequence[int]) -> int:
    return faces.count(D10) + again.count(D10)
