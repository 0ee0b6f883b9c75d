package time

import (
	"errors"
	"internal/abi"
)

// A Duration is a span of time in nanoseconds, of up to about 290 years either way.
type Duration int64

// The common units. There is none for a day, whose length varies.
const (
	Nanosecond  Duration = 1
	Microsecond          = 1000 * Nanosecond
	Millisecond          = 1000 * Microsecond
	Second               = 1000 * Millisecond
	Minute               = 60 * Second
	Hour                 = 60 * Minute
)

const (
	minDuration Duration = -1 << 63
	maxDuration Duration = 1<<63 - 1
)

// Nanoseconds returns d as a count of nanoseconds.
func (d Duration) Nanoseconds() int64 { return int64(d) }

// Microseconds returns the whole microseconds in d.
func (d Duration) Microseconds() int64 { return int64(d / Microsecond) }

// Milliseconds returns the whole milliseconds in d.
func (d Duration) Milliseconds() int64 { return int64(d / Millisecond) }

// Seconds returns d in seconds.
func (d Duration) Seconds() float64 { return d.in(Second) }

// Minutes returns d in minutes.
func (d Duration) Minutes() float64 { return d.in(Minute) }

// Hours returns d in hours.
func (d Duration) Hours() float64 { return d.in(Hour) }

// in converts the whole part by itself, so that it is exact however long d is.
func (d Duration) in(unit Duration) float64 {
	return float64(d/unit) + float64(d%unit)/float64(unit)
}

// Abs returns d without its sign. The most negative Duration gives the longest.
func (d Duration) Abs() Duration {
	if d == minDuration {
		return maxDuration
	}
	return max(d, -d)
}

// Truncate rounds d towards zero to a multiple of m. If m is not positive it returns d.
func (d Duration) Truncate(m Duration) Duration {
	if m <= 0 {
		return d
	}
	return d - d%m
}

// Round rounds d to the nearest multiple of m, away from zero from halfway, or to the limit of the
// type if that overflows. If m is not positive it returns d.
func (d Duration) Round(m Duration) Duration {
	if m <= 0 {
		return d
	}
	if past := (d % m).Abs(); past < m-past {
		return d - d%m
	}
	step := m
	if d < 0 {
		step = -m
	}
	rounded, _ := saturatingAdd(int64(d-d%m), int64(step))
	return Duration(rounded)
}

// String writes d in the form "72h3m0.5s", or in a smaller unit if it is less than a second.
func (d Duration) String() string {
	if d == 0 {
		return "0s"
	}
	text, size := make([]byte, 0, 32), uint64(d)
	if d < 0 {
		text, size = append(text, '-'), -size
	}
	unit, digits, suffix := uint64(Second), 9, "s"
	switch {
	case size < uint64(Microsecond):
		unit, digits, suffix = 1, 0, "ns"
	case size < uint64(Millisecond):
		unit, digits, suffix = 1e3, 3, "µs"
	case size < uint64(Second):
		unit, digits, suffix = 1e6, 6, "ms"
	case size >= uint64(Minute):
		if size >= uint64(Hour) {
			text = append(appendNumber(text, int(size/uint64(Hour)), 1), 'h')
		}
		text = append(appendNumber(text, int(size/uint64(Minute)%60), 1), 'm')
		size %= uint64(Minute)
	}
	text = appendNumber(text, int(size/unit), 1)
	if fraction := size % unit; fraction != 0 {
		text = trimZeros(appendNumber(append(text, '.'), int(fraction), digits))
	}
	return string(append(text, suffix...))
}

// ParseDuration reads a signed sequence of decimal numbers with units, such as "-1.5h" or "2h45m".
// The units are "ns", "us" (or "µs"), "ms", "s", "m" and "h".
func ParseDuration(s string) (Duration, error) {
	rest, limit := s, uint64(maxDuration)
	if s != "" && (s[0] == '-' || s[0] == '+') {
		rest = s[1:]
		if s[0] == '-' {
			limit++
		}
	}
	if rest == "0" {
		return 0, nil
	}
	var total uint64
	for more := true; more; more = rest != "" {
		var whole, fraction string
		if whole, rest = cutDigits(rest); rest != "" && rest[0] == '.' {
			fraction, rest = cutDigits(rest[1:])
		}
		if _, fits := scaleDecimal(whole, "", 1); !fits || whole == "" && fraction == "" {
			return 0, errors.New("time: invalid duration " + quote(s))
		}
		end := 0
		for end < len(rest) && rest[end] != '.' && !isDigit(rest[end]) {
			end++
		}
		unit := unitNamed(rest[:end])
		if end == 0 {
			return 0, errors.New("time: missing unit in duration " + quote(s))
		} else if unit == 0 {
			return 0, errors.New("time: unknown unit " + quote(rest[:end]) + " in duration " + quote(s))
		}
		term, fits := scaleDecimal(whole, fraction, uint64(unit))
		if !fits || term > limit-total {
			return 0, errors.New("time: invalid duration " + quote(s))
		}
		total, rest = total+term, rest[end:]
	}
	if s[0] == '-' {
		total = -total
	}
	return Duration(total), nil
}

func unitNamed(name string) Duration {
	switch name {
	case "ns":
		return Nanosecond
	case "us", "\u00b5s", "\u03bcs": // the micro sign and the Greek letter
		return Microsecond
	case "ms":
		return Millisecond
	case "s":
		return Second
	case "m":
		return Minute
	case "h":
		return Hour
	}
	return 0
}

// scaleDecimal multiplies whole.fraction by unit, and reports whether that is at most 1<<63.
func scaleDecimal(whole, fraction string, unit uint64) (product uint64, fits bool) {
	const limit = 1 << 63
	for i := range len(whole) {
		if product > limit/10 {
			return 0, false
		}
		product = product*10 + uint64(whole[i]-'0')
	}
	high, product := abi.Mul64(product, unit)
	if high != 0 || product > limit {
		return 0, false
	}
	// Go scales the fraction in floating point, which takes 0.3333333333333333333h to exactly 20m.
	numerator, denominator := uint64(0), 1.0
	for i := 0; i < len(fraction) && numerator <= limit/10; i++ {
		numerator, denominator = numerator*10+uint64(fraction[i]-'0'), denominator*10
	}
	product += uint64(float64(numerator) * (float64(unit) / denominator))
	return product, product <= limit
}
