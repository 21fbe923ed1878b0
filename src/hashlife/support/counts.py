"""Counts: exact whole numbers, written as formats/count.lark describes."""

from __future__ import annotations

import operator
import re
from typing import TYPE_CHECKING, Any, SupportsIndex

from hashlife.support import grammars, limits
from hashlife.support.errors import ArgumentError, DecodeError, LimitError
from hashlife.support.text import integer, quoted

if TYPE_CHECKING:
    from lark import Tree

ONLY_FORWARDS = ". Only separate oscillators and spaceships can go back: see hashlife.rewind"
"""The end of the message for someone who tries to run a pattern backwards."""

_MOST_OPERATORS = 100
_EXPONENTS = {"k": 3, "m": 6, "b": 9, "g": 9}


def as_count(count: SupportsIndex | str, *, if_negative: str = "") -> int:
    """A count given as an integer or as text, checked against the limit."""
    value = _parse(count) if isinstance(count, str) else whole(count, "a count")
    if value < 0:
        raise ArgumentError(f"a count cannot be negative{if_negative}")
    _check_size((value - 1).bit_length())
    return value


def check_step(step: int) -> None:
    """Refuse a count between frames or reports that would get nowhere."""
    if step < 1:
        raise ArgumentError("a step must be at least 1")


def whole(value: SupportsIndex, what: str) -> int:
    """The value as an int. Floats are refused, since large ones are not exact."""
    try:
        return operator.index(value)
    except TypeError:
        message = f"{what} must be an integer, not {type(value).__name__}"
        if isinstance(value, float) and value.is_integer():
            message += f". Write {_as_python_integer(value)}"
        raise ArgumentError(message) from None


def _as_python_integer(value: float) -> str:
    """The integer that was typed as this float. For 1e30, that is not `int(value)`."""
    mantissa, _, exponent = repr(float(value)).partition("e+")
    if not exponent:
        return f"{int(value):_}"
    units, _, fraction = mantissa.partition(".")
    power = f"10**{int(exponent) - len(fraction)}"
    return power if units + fraction == "1" else f"{units}{fraction} * {power}"


def _check_size(bits: int) -> None:
    if bits > limits.COUNT_EXPONENT:
        raise LimitError(f"a count may be at most 2^{limits.COUNT_EXPONENT}")


def _parse(text: str) -> int:
    if text.isascii() and text.isdigit():
        return integer(text)  # This spares most runs the time to load a parser.
    if re.fullmatch(r"\s*-[1-9][0-9,_eE^*]*\s*", text):
        return -_parse(text.strip()[1:])  # so that it is refused for being negative
    try:
        if sum(map(text.count, "+-*^(")) > _MOST_OPERATORS:
            raise DecodeError("it has too many operators", 0)
        return _evaluate(grammars.parse("count", text.strip()))
    except DecodeError as error:
        advice = _advice(text.strip()) or f"{error.reason}. Write 1000, 1e18 or 2^100"
        raise ArgumentError(f"{quoted(text)} is not a count: {advice}") from None


def _advice(text: str) -> str | None:
    """What is wrong and what to write, if the text is one of the usual mistakes."""
    if text[:1].isalpha():
        return "it is not a number. Write 1000, 1e18 or 2^100"
    if re.fullmatch(r"[1-9][0-9]{0,2}([. '][0-9]{3})+", text):
        grouped = re.sub(r"[. ']", ",", text)
        return f"only commas may set off thousands. Write {grouped}"
    if match := re.fullmatch(r"([0-9]{1,18})\.0*", text):
        return f"it has a decimal point. Write {match[1]}"
    if match := re.fullmatch(r"([0-9]{0,18})[.,][0-9]+", text):
        below = int(match[1] or 0)
        return f"it is not a whole number. Write {below} or {below + 1}"
    if re.fullmatch(r"[0-9.]+[eE]-[0-9]+", text):
        return "an exponent cannot be negative"
    if match := re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]{1,3})?) ?([kKmMbBG])", text):
        return f"it cannot end in a letter. Write {match[1]}e{_EXPONENTS[match[2].lower()]}"
    return None


def _evaluate(node: Tree[Any]) -> int:
    if node.data == "number":
        return _number(node.children[0])  # type: ignore[arg-type]
    left, right = map(_evaluate, node.children)
    if node.data == "raise_to":
        return _power(left, right)
    if node.data == "multiply":
        _check_size(left.bit_length() + right.bit_length() - 2)
        return left * right
    return left + right if node.data == "add" else left - right


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise DecodeError("an exponent cannot be negative", 0)
    _check_size((base.bit_length() - 1) * exponent)
    return int(base**exponent)


def _number(text: str) -> int:
    mantissa, _, exponent = text.replace(",", "").replace("_", "").lower().partition("e")
    units, _, fraction = mantissa.partition(".")
    scaled = integer(units + fraction) * _power(10, integer(exponent or "0"))
    value, remainder = divmod(scaled, _power(10, len(fraction)))
    if remainder:
        raise DecodeError("it is not a whole number", 0)
    return value
