"""Exact numbers, and how they are written for people."""

import math
from decimal import Decimal
from fractions import Fraction

# Whole numbers stay ints, which add and compare many times faster than fractions.
Number = int | Fraction
# The only float that ever appears is INFINITY, or its negative as an α.
Extended = int | Fraction | float
INFINITY = math.inf


def exact(value: Number | Decimal | str) -> Number:
    """The value as an int if it is whole, and as a fraction otherwise."""
    fraction = Fraction(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def show(value: Extended) -> str:
    """Write a number without loss: 7, 10.4, 1/3 or ∞."""
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        return "∞" if value > 0 else "−∞"
    if value.denominator == 1:
        return str(value.numerator)
    # A decimal that ends needs fewer places than its denominator has bits.
    places = value.denominator.bit_length()
    return rounded(value, places) if 10**places % value.denominator == 0 else str(value)


def rounded(value: Number, places: int = 2) -> str:
    """Write a number to at most `places` decimals, with halves rounded away from zero."""
    top, bottom = value.as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    whole, rest = divmod(units, 10**places)
    sign = "-" if top < 0 and units else ""
    return f"{sign}{whole}.{rest:0{places}}".rstrip("0").rstrip(".")
