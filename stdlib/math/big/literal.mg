package big

import (
	"strconv"
	"strings"
)

// literal is ±mantissa × 2^twos × 5^fives.
type literal struct {
	negative    bool
	mantissa    natural
	twos, fives int
	base        int
}

// parseLiteral reads a float's literal in a base, or as in Go if that is 0.
func parseLiteral(s string, base int) (l literal, ok bool) {
	s, negative := cutSign(s)
	underscores := base == 0
	if base == 0 {
		s, base = cutBase(s)
	}
	markers, prefixed := "pPeE", base != 0
	if base == 16 {
		markers = "pP"
	} else if base == 0 {
		base = 10
	}
	var twos, fives int
	if at := strings.IndexAny(s, markers); at >= 0 {
		unsigned, _ := cutSign(s[at+1:])
		_, ok := appendValues(nil, unsigned, 10, underscores, false)
		exponent, err := strconv.Atoi(strings.ReplaceAll(s[at+1:], "_", ""))
		if !ok || err != nil {
			return l, false
		}
		if twos = exponent; s[at]|0x20 == 'e' {
			fives = exponent
		}
		s = s[:at]
	}
	whole, fraction, _ := strings.Cut(s, ".")
	before, okWhole := appendValues(nil, whole, base, underscores, prefixed)
	values, okFraction := appendValues(before, fraction, base, underscores, false)
	if !okWhole || !okFraction || len(values) == 0 {
		return l, false
	}
	if places := len(values) - len(before); base == 10 {
		twos, fives = twos-places, fives-places
	} else {
		twos -= places * int(NewInt(int64(base)).TrailingZeroBits())
	}
	if l = (literal{negative, newRadix(base).parse(values), twos, fives, base}); len(l.mantissa) == 0 {
		l.twos, l.fives = 0, 0
	}
	// Short text must not ask for endless work.
	return l, -1e6 <= l.fives && l.fives <= 1e6 && -1e7 <= l.twos && l.twos <= 1e7
}
