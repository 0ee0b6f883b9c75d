#!/usr/bin/env python3
"""Write the table of powers of ten with which strconv converts floats."""

from fractions import Fraction

from source_file import write_source

LEAST, GREATEST = -343, 343


def leading_bits(exponent: int) -> int:
    """Return the first 128 bits of a power of ten, rounded down."""
    scaled = int(Fraction(10) ** exponent * 2**2000)
    return scaled >> (scaled.bit_length() - 128)


def main() -> None:
    pairs = ["{{{:#018x}, {:#018x}}},".format(*divmod(leading_bits(e), 2**64)) for e in range(LEAST, GREATEST + 1)]
    rows = "".join("\t" + " ".join(pairs[i : i + 3]) + "\n" for i in range(0, len(pairs), 3))
    body = (
        f"const leastPower, greatestPower = {LEAST}, {GREATEST}\n\n"
        "// powersOfTen holds the first 128 bits of each power from leastPower up, rounded down.\n"
        f"var powersOfTen = [{len(pairs)}]uint128{{\n{rows}}}\n"
    )
    write_source("strconv/powers.mg", "", body)


if __name__ == "__main__":
    main()
