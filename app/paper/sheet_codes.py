"""A sheet's code: seven random characters and a check character."""

import hashlib

from app.courses.codes import ALPHABET, read_code, show_code
from app.refusal import Refusal

LENGTH = 8


def _remainder(code: str) -> int:
    """Damm's check over GF(32). It changes with any one wrong character and any one swap."""
    interim = 0
    for character in code:
        interim = (interim ^ ALPHABET.index(character)) << 1
        interim ^= 0b100101 if interim & 32 else 0
    return interim


def new_sheet_code(seed: str) -> str:
    """The seed cannot be worked out from the code."""
    digest = hashlib.sha256(seed.encode()).digest()
    body = "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[: LENGTH - 1])
    return show_code(body + ALPHABET[_remainder(body)])


def read_sheet_code(typed: str) -> str:
    code = read_code(typed)
    if len(code) != LENGTH:
        raise Refusal(f"A sheet's code has {LENGTH} letters and digits, and this has {len(code)}.")
    if not set(code) <= set(ALPHABET) or _remainder(code):
        raise Refusal("That code is mistyped: its last character does not fit the others.")
    return show_code(code)
