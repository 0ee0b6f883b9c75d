// Package time measures and displays time, in the proleptic Gregorian calendar with no leap seconds.
//
// The wall clock can be set; the monotonic clock cannot. A Time from Now holds a reading of both,
// and two such times are compared and subtracted by the monotonic one.
package time

import "internal/abi"

// A Time is an instant, to the nanosecond, with the Location in which to show it. The zero value is
// January 1 of year 1, 00:00 UTC. Compare times with Equal: == also compares the representation.
type Time struct {
	// Without a monotonic reading, wall is seconds since the zero Time and fine is nanoseconds.
	// With one, wall is Unix nanoseconds and fine is the reading plus monotonicBias.
	wall int64
	fine int64
	loc  *Location // nil for UTC
}

const (
	billion       = 1_000_000_000
	secondsPerDay = 86_400
	unixEpoch     = 62_135_596_800 // in seconds since the zero Time
	monotonicBias = 1 << 62
)

func (t Time) isMonotonic() bool { return t.fine >= billion }

// split returns the seconds since the zero Time, and the nanoseconds beyond them.
func (t Time) split() (sec, nsec int64) {
	if !t.isMonotonic() {
		return t.wall, t.fine
	}
	sec, nsec = floorDivide(t.wall, billion)
	return sec + unixEpoch, nsec
}

func (t Time) wallOnly() Time {
	t.wall, t.fine = t.split()
	return t
}

// floorDivide divides by a positive number, leaving a remainder that is never negative.
func floorDivide(n, by int64) (quotient, remainder int64) {
	quotient, remainder = n/by, n%by
	if remainder < 0 {
		return quotient - 1, remainder + by
	}
	return quotient, remainder
}

// saturatingAdd returns a+b, or the nearest int64 and false.
func saturatingAdd(a, b int64) (sum int64, exact bool) {
	sum = a + b
	switch {
	case sum > a == (b > 0):
		return sum, true
	case b > 0:
		return int64(maxDuration), false
	}
	return int64(minDuration), false
}

// Unix returns the local time sec seconds and nsec nanoseconds after January 1, 1970 UTC.
func Unix(sec int64, nsec int64) Time {
	carry, nsec := floorDivide(nsec, billion)
	return Time{sec + carry + unixEpoch, nsec, Local}
}

// UnixMilli returns the local time msec milliseconds after January 1, 1970 UTC.
func UnixMilli(msec int64) Time { return Unix(msec/1e3, msec%1e3*1e6) }

// UnixMicro returns the local time usec microseconds after January 1, 1970 UTC.
func UnixMicro(usec int64) Time { return Unix(usec/1e6, usec%1e6*1e3) }

// Unix returns the seconds since January 1, 1970 UTC.
func (t Time) Unix() int64 {
	sec, _ := t.split()
	return sec - unixEpoch
}

// UnixMilli returns the milliseconds since January 1, 1970 UTC.
func (t Time) UnixMilli() int64 { return t.Unix()*1e3 + int64(t.Nanosecond())/1e6 }

// UnixMicro returns the microseconds since January 1, 1970 UTC.
func (t Time) UnixMicro() int64 { return t.Unix()*1e6 + int64(t.Nanosecond())/1e3 }

// UnixNano returns the nanoseconds since January 1, 1970 UTC. It wraps outside the years 1678 to 2262.
func (t Time) UnixNano() int64 {
	if t.isMonotonic() {
		return t.wall
	}
	return (t.wall-unixEpoch)*billion + t.fine
}

// Nanosecond returns the nanoseconds within the second.
func (t Time) Nanosecond() int {
	_, nsec := t.split()
	return int(nsec)
}

// IsZero reports whether t is the same instant as the zero Time.
func (t Time) IsZero() bool { return t.wall == 0 && t.fine == 0 }

// Compare returns -1 if t is before u, +1 if it is after, and 0 if they are the same instant.
func (t Time) Compare(u Time) int {
	a, b := t.fine, u.fine
	if !t.isMonotonic() || !u.isMonotonic() {
		t, u = t.wallOnly(), u.wallOnly()
		if a, b = t.wall, u.wall; a == b {
			a, b = t.fine, u.fine
		}
	}
	switch {
	case a < b:
		return -1
	case a > b:
		return +1
	}
	return 0
}

// After reports whether t is later than u.
func (t Time) After(u Time) bool { return t.Compare(u) > 0 }

// Before reports whether t is earlier than u.
func (t Time) Before(u Time) bool { return t.Compare(u) < 0 }

// Equal reports whether t and u are the same instant, whatever their locations.
func (t Time) Equal(u Time) bool { return t.Compare(u) == 0 }

// Add returns t+d.
func (t Time) Add(d Duration) Time {
	if t.isMonotonic() {
		wall, wallFits := saturatingAdd(t.wall, int64(d))
		fine, fineFits := saturatingAdd(t.fine, int64(d))
		if wallFits && fineFits && fine >= billion {
			return Time{wall, fine, t.loc}
		}
		t = t.wallOnly()
	}
	carry, nsec := floorDivide(t.fine+int64(d%Second), billion)
	sec, _ := saturatingAdd(t.wall, int64(d/Second)+carry)
	return Time{sec, nsec, t.loc}
}

// Sub returns t-u, or the longest or most negative Duration if that does not fit.
func (t Time) Sub(u Time) Duration {
	if t.isMonotonic() && u.isMonotonic() {
		return Duration(t.fine - u.fine)
	}
	t, u = t.wallOnly(), u.wallOnly()
	d := Duration((t.wall-u.wall)*billion + t.fine - u.fine)
	if back := u.Add(d); back.wall == t.wall && back.fine == t.fine {
		return d
	}
	if t.Before(u) {
		return minDuration
	}
	return maxDuration
}

// Truncate rounds t down to a multiple of d since the zero Time, and drops its monotonic reading.
// If d is not positive it only does the latter.
func (t Time) Truncate(d Duration) Time {
	t = t.wallOnly()
	if d <= 0 {
		return t
	}
	return t.Add(-t.modulo(d))
}

// Round is like Truncate, but goes to the nearest multiple, and upwards from halfway.
func (t Time) Round(d Duration) Time {
	t = t.wallOnly()
	if d <= 0 {
		return t
	}
	past := t.modulo(d)
	if past < d-past {
		return t.Add(-past)
	}
	return t.Add(d - past)
}

// modulo returns how far t, which has no monotonic reading, lies past a multiple of d.
func (t Time) modulo(d Duration) Duration {
	_, sec := floorDivide(t.wall, int64(d))
	high, low := abi.Mul64(uint64(sec), billion)
	_, rest := abi.Div64(high, low, uint64(d))
	return Duration((rest + uint64(t.fine)) % uint64(d))
}

// In returns the same instant, to be shown in loc. It panics if loc is nil.
func (t Time) In(loc *Location) Time {
	if loc == nil {
		panic("time: missing Location in call to Time.In")
	}
	t = t.wallOnly()
	if t.loc = loc; loc == &utcLocation {
		t.loc = nil
	}
	return t
}

// UTC returns the same instant, to be shown in UTC.
func (t Time) UTC() Time { return t.In(&utcLocation) }

// Local returns the same instant, to be shown in local time.
func (t Time) Local() Time { return t.In(Local) }

// Location returns the location in which t is shown.
func (t Time) Location() *Location {
	if t.loc == nil {
		return UTC
	}
	return t.loc
}
