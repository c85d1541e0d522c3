"""Codes that people read from paper and type."""

import secrets

# Crockford's base 32 has no I, L, O or U. Ten of its characters hold 50 bits.
ALPHABET, LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 10
_LOOK_ALIKES = str.maketrans("ILO", "110")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper().translate(_LOOK_ALIKES)


def show_code(code: str) -> str:
    return f"{code[: len(code) // 2]}-{code[len(code) // 2 :]}"
