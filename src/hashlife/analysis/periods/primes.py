"""The prime factors of a period, with a bound on the effort."""

from __future__ import annotations

from math import gcd

_LARGEST_TRIAL = 1000
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
"""No composite number under 3 * 10^24 passes Miller and Rabin's test with all of these."""
_MOST_WORK = 2**26
"""The steps that Pollard's method may take, times the bits in the number."""
_MOST_BITS = 4096


def prime_factors(number: int) -> list[int] | None:
    """The factors in order, each as often as it divides. None if they are too hard to find."""
    factors = []
    for trial in range(2, _LARGEST_TRIAL):
        while number % trial == 0:
            factors.append(trial)
            number //= trial
    if number.bit_length() > _MOST_BITS:
        return None
    unfactored = [number] if number > 1 else []
    while unfactored:
        number = unfactored.pop()
        if _is_prime(number):
            factors.append(number)
        elif divisor := _divisor(number):
            unfactored += [divisor, number // divisor]
        else:
            return None
    return sorted(factors)


def _is_prime(number: int) -> bool:
    """Miller and Rabin's test, for an odd number that is larger than the witnesses."""
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd_part = (number - 1) >> twos
    for witness in _WITNESSES:
        power = pow(witness, odd_part, number)
        if power == 1:
            continue
        for _ in range(twos):
            if power == number - 1:
                break
            power = power * power % number
        else:
            return False
    return True


def _divisor(number: int) -> int | None:
    """A proper divisor of a composite number, by Pollard's rho method, if it finds one in time."""
    increment = 1
    slow = fast = 2
    for _ in range(_MOST_WORK // number.bit_length()):
        slow = (slow * slow + increment) % number
        fast = (fast * fast + increment) % number
        fast = (fast * fast + increment) % number
        common = gcd(slow - fast, number)
        if common == number:
            increment += 1
            slow = fast = 2
        elif common > 1:
            return common
    return None
