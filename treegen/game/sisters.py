"""The lists of Nerdle and Primel, from their rules; and Nerdle's own way to win."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from treegen.game.feedback import History, Row, fitting

DIGITS = "0123456789"
OPERATORS = "+-*/"


def primes(length: int) -> list[str]:
    """Every prime of `length` digits."""
    is_prime = np.ones(10**length, bool)
    for factor in range(2, math.isqrt(len(is_prime)) + 1):
        is_prime[factor * factor :: factor] = False
    return [str(number) for number in np.flatnonzero(is_prime).tolist() if number >= 10 ** (length - 1)]


def equations(length: int) -> list[str]:
    """Every true equation of `length` tiles.

    The left side joins positive whole numbers by + - * /, with the usual precedence and exact fractions. The
    right side is one whole number, which may be 0. No number has a leading zero.
    """
    return [
        equation
        for count in range(2, length // 2 + 1)
        for digits in product(range(1, length), repeat=count)
        if (result_digits := length - sum(digits) - count) >= 1
        for operators in product(OPERATORS, repeat=count - 1)
        for equation in _true_ones(digits, operators, result_digits)
    ]


def _true_ones(digits: tuple[int, ...], operators: tuple[str, ...], result_digits: int) -> Iterator[str]:
    """Of the left sides with these operators between numbers of these sizes."""
    grids = np.meshgrid(*(np.arange(10 ** (size - 1), 10**size) for size in digits))
    numbers = [grid.ravel() for grid in grids]
    # The finished terms and the current one, over one denominator.
    finished, term, denominator = 0 * numbers[0], numbers[0], 1 + 0 * numbers[0]
    for operator, number in zip(operators, numbers[1:], strict=True):
        if operator == "*":
            term = term * number
        elif operator == "/":
            finished, denominator = finished * number, denominator * number
        else:
            finished, term = finished + term, number * denominator * (1 if operator == "+" else -1)
    result, remainder = np.divmod(finished + term, denominator)
    least = 10 ** (result_digits - 1) if result_digits > 1 else 0
    true = (remainder == 0) & (least <= result) & (result < 10**result_digits)
    form = "{}".join(["", *operators, "=", ""])
    return (form.format(*values) for values in np.stack([*numbers, result])[:, true].T.tolist())


def with_true_answer(words: Iterable[str], rows: History, answer: str | None = None) -> History:
    """By default Nerdle takes 8*7=56 for 7*8=56. A last row that won so becomes the answer's own."""
    if not rows or not (rows[-1].won or answer) or "=" not in (last := rows[-1].guess):
        return rows
    forms = [answer] if answer else [last, *(word for word in words if word[-2:] == last[-2:])]
    fits = fitting((word for word in forms if _terms(word) == _terms(last)), rows[:-1])
    return (*rows[:-1], Row(fits[0], "g" * len(last))) if fits else rows


def _terms(equation: str) -> list[list[str]]:
    """Equal for equations that differ only in the order of their terms, and of each term's factors."""
    terms = re.findall(r"([-+=])([^-+=]*)", f"+{equation}")
    return sorted([sign, *sorted(re.findall(r"[*/][^*/]*", f"*{term}"))] for sign, term in terms)
