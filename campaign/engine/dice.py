"""Where faces come from: the server's dice, or real ones typed in."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Sequence

from campaign.engine.errors import Refused
from campaign.engine.words import count

Dice = Callable[[int], int]
"""Given a number of sides, returns the face rolled."""

D10 = 10
D20 = 20
MAX_TYPED_LENGTH = 500


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def parse_faces(text: str, sides: int) -> tuple[int, ...]:
    """Read real dice of one kind, such as `2 4 4 7, 8, 0`."""
    return tuple(parse_face(word, sides) for word in split_faces(text))


def split_faces(text: str) -> list[str]:
    if len(text) > MAX_TYPED_LENGTH:
        raise Refused(f"Typed dice can be at most {MAX_TYPED_LENGTH} characters long.", "faces")
    return re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", text))


def parse_face(word: str, sides: int) -> int:
    if not word.isdecimal():
        raise Refused(f"“{word}” is not a face. Type whole numbers with spaces or commas between.", "faces")
    face = int(word)
    if face == 0 and sides == D10:  # Most real d10s print their ten as 0.
        return D10
    require_faces([face], sides)
    return face


def require_faces(faces: Sequence[int], sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise Refused(
                f"A d{sides} has no face {face}. Type 1 to {sides} for each die, with spaces between.",
                "faces",
            )


def require_count(given: int, needed: int, hint: str = "") -> None:
    if given != needed:
        message = f"This roll needs {count_dice(needed)} and you entered {given or 'none'}. {hint}"
        raise Refused(message.strip(), "faces")


def count_dice(amount: int) -> str:
    return count(amount, "die", "dice")
