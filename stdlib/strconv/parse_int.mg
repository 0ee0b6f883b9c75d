package strconv

import (
	"errors"
	"math/bits"
)

// digitValue returns the value of a digit in any base, or 255.
func digitValue(c byte) byte {
	if c-'0' < 10 {
		return c - '0'
	}
	if letter := c | 0x20 - 'a'; letter < 26 {
		return letter + 10
	}
	return 255
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// cutBase removes the prefix of a Go literal. The 0 of an old-style octal number stays.
func cutBase(s string) (digits string, base int) {
	if s == "" || s[0] != '0' {
		return s, 10
	}
	if len(s) > 2 {
		switch s[1] | 0x20 {
		case 'b':
			return s[2:], 2
		case 'o':
			return s[2:], 8
		case 'x':
			return s[2:], 16
		}
	}
	return s, 8
}

// separatesDigits reports whether each underscore in an unsigned literal comes before a digit, and
// after a digit or the prefix.
func separatesDigits(literal string) bool {
	digits, base := cutBase(literal)
	limit := byte(max(base, 10))
	for i := range len(digits) {
		if digits[i] != '_' {
			continue
		}
		follows := i == 0 && len(digits) < len(literal) || i > 0 && digitValue(digits[i-1]) < limit
		if !follows || i+1 == len(digits) || digitValue(digits[i+1]) >= limit {
			return false
		}
	}
	return true
}

func parseUnsigned(s string, base, bitSize int) (n uint64, err error) {
	digits, isLiteral := s, base == 0
	switch {
	case s == "":
		return 0, ErrSyntax
	case isLiteral:
		digits, base = cutBase(s)
	case base < 2 || base > len(digitSymbols):
		return 0, errors.New("invalid base " + Itoa(base))
	}
	if bitSize < 0 || bitSize > 64 {
		return 0, errors.New("invalid bit size " + Itoa(bitSize))
	}
	greatest := ^uint64(0) >> (-bitSize & 63)
	for i := range len(digits) {
		digit := digitValue(digits[i])
		if int(digit) >= base {
			if isLiteral && digits[i] == '_' {
				continue
			}
			return 0, ErrSyntax
		}
		overflow, shifted := bits.Mul64(n, uint64(base))
		if n = shifted + uint64(digit); overflow != 0 || n < shifted || n > greatest {
			return greatest, ErrRange
		}
	}
	if isLiteral && !separatesDigits(s) {
		return 0, ErrSyntax
	}
	return n, nil
}

func parseSigned(s string, base, bitSize int) (int64, error) {
	digits, negative := cutSign(s)
	n, err := parseUnsigned(digits, base, bitSize)
	limit := uint64(1) << ((bitSize - 1) & 63)
	if !negative {
		limit--
	}
	if n > limit {
		n, err = limit, ErrRange
	} else if err == ErrRange {
		err = nil // Only with a single bit, as in Go.
	}
	if negative {
		n = -n
	}
	return int64(n), err
}

// ParseUint is ParseInt without a sign.
func ParseUint(s string, base int, bitSize int) (uint64, error) {
	n, err := parseUnsigned(s, base, bitSize)
	return n, explain("ParseUint", s, err)
}

// ParseInt reads a number that must fit bitSize bits, or an int if that is 0. With base 0 it reads a
// Go literal, with its prefix and underscores. A number out of range gives the nearest that fits, and
// ErrRange.
func ParseInt(s string, base int, bitSize int) (i int64, err error) {
	i, err = parseSigned(s, base, bitSize)
	return i, explain("ParseInt", s, err)
}

// Atoi reads a decimal int.
func Atoi(s string) (int, error) {
	const cannotOverflow = 18
	if digits, negative := cutSign(s); 0 < len(digits) && len(digits) <= cannotOverflow {
		n, i := 0, 0
		for ; i < len(digits) && digits[i]-'0' < 10; i++ {
			n = n*10 + int(digits[i]-'0')
		}
		if negative {
			n = -n
		}
		if i == len(digits) {
			return n, nil
		}
	}
	n, err := parseSigned(s, 10, 0)
	return int(n), explain("Atoi", s, err)
}
