package netip

import (
	"strconv"
	"strings"
)

// ParseAddr reads an address such as "192.0.2.1", "2001:db8::68" or "fe80::1%eth0".
func ParseAddr(s string) (Addr, error) {
	var ip Addr
	problem, at := "unable to parse IP", ""
	if i := strings.IndexAny(s, ".:%"); i >= 0 {
		switch s[i] {
		case '.':
			ip = IPv4Unspecified()
			problem, at = parse4(s, ip.bytes[12:])
		case ':':
			ip = IPv6Unspecified()
			problem, at = ip.parse6(s)
		default:
			problem = "missing IPv6 address"
		}
	}
	if problem == "" {
		return ip, nil
	}
	return Addr{}, &syntaxError{s, problem, at}
}

// A syntaxError is put into words only if somebody asks, since host names are tried as addresses first.
type syntaxError struct{ text, problem, at string }

func (e *syntaxError) Error() string {
	message := "ParseAddr(" + strconv.Quote(e.text) + "): " + e.problem
	if e.at != "" {
		message += " (at " + strconv.Quote(e.at) + ")"
	}
	return message
}

func parse4(s string, into []byte) (problem, at string) {
	for field := 0; ; field++ {
		value, size := 0, 0
		for ; size < len(s) && '0' <= s[size] && s[size] <= '9'; size++ {
			if size == 1 && value == 0 {
				return "IPv4 field has octet with leading zero", ""
			} else if value = value*10 + int(s[size]-'0'); value > 255 {
				return "IPv4 field has value >255", ""
			}
		}
		into[field], s = byte(value), s[size:]
		switch {
		case s == "" && field < 3:
			return "IPv4 address too short", ""
		case s == "":
			return "", ""
		case s[0] != '.':
			return "unexpected character", s
		case size == 0 || s == ".":
			return "IPv4 field must have at least one digit", s
		case field == 3:
			return "IPv4 address too long", ""
		}
		s = s[1:]
	}
}

func (ip *Addr) parse6(s string) (problem, at string) {
	s, zone, hasZone := strings.Cut(s, "%")
	if ip.zone = zone; hasZone && zone == "" {
		return "zone must be a non-empty string", ""
	}
	filled, gap := 0, -1
	if strings.HasPrefix(s, "::") {
		s, gap = s[2:], 0
	}
	for s != "" && filled < 16 {
		rest := strings.TrimLeft(s, "0123456789abcdefABCDEF")
		value, _ := strconv.ParseUint(s[:len(s)-len(rest)], 16, 16)
		switch {
		case len(s)-len(rest) > 4:
			return "each group must have 4 or less digits", s
		case rest == s:
			return "each colon-separated field must have at least one digit", s
		case strings.HasPrefix(rest, "."):
			if filled > 12 || gap < 0 && filled != 12 {
				return "embedded IPv4 address must replace the final 2 fields of the address", s
			} else if problem, at = parse4(s, ip.bytes[filled:]); problem != "" {
				return problem, at
			}
			return ip.widenGap(gap, filled+4), ""
		case rest == ":":
			return "colon must be followed by more characters", rest
		case rest != "" && rest[0] != ':':
			return "unexpected character, want colon", rest
		}
		ip.bytes[filled], ip.bytes[filled+1] = byte(value>>8), byte(value)
		if filled, s = filled+2, strings.TrimPrefix(rest, ":"); strings.HasPrefix(s, ":") {
			if gap >= 0 {
				return "multiple :: in address", s
			}
			s, gap = s[1:], filled
		}
	}
	if s != "" {
		return "trailing garbage after address", s
	}
	return ip.widenGap(gap, filled), ""
}

// widenGap moves the bytes that followed "::" to the end of the address.
func (ip *Addr) widenGap(gap, filled int) (problem string) {
	switch {
	case gap < 0 && filled < 16:
		return "address string too short"
	case gap >= 0 && filled == 16:
		return "the :: must expand to at least one field of zeros"
	case gap >= 0:
		end := gap + 16 - filled
		copy(ip.bytes[end:], ip.bytes[gap:filled])
		clear(ip.bytes[gap:end])
	}
	return ""
}

// MustParseAddr is like ParseAddr, but panics on an error.
func MustParseAddr(s string) Addr { return must(ParseAddr(s)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unmarshal parses text into a value, which is the zero one if the text is empty.
func unmarshal[T any](into *T, text []byte, parse func(string) (T, error)) (err error) {
	if *into, err = parse(string(text)); len(text) == 0 {
		return nil
	}
	return err
}

// AppendTo appends the form that RFC 5952 recommends, or nothing for the zero Addr.
func (ip Addr) AppendTo(b []byte) []byte {
	switch {
	case ip.Is4():
		for _, field := range ip.bytes[12:] {
			b = append(strconv.AppendUint(b, uint64(field), 10), '.')
		}
		return b[:len(b)-1]
	case ip.Is4In6():
		b = ip.Unmap().AppendTo(append(b, "::ffff:"...))
	case ip.Is6():
		start, end := ip.longestGap()
		for i := 0; i < 8; i++ {
			if i == start {
				b, i = append(b, "::"...), end-1
				continue
			} else if i > 0 && i != end {
				b = append(b, ':')
			}
			b = strconv.AppendUint(b, ip.group(i), 16)
		}
	}
	return ip.appendZone(b)
}

func (ip Addr) group(i int) uint64 { return uint64(ip.bytes[2*i])<<8 | uint64(ip.bytes[2*i+1]) }

func (ip Addr) appendZone(b []byte) []byte {
	if ip.zone == "" {
		return b
	}
	return append(append(b, '%'), ip.zone...)
}

// longestGap finds the first of the longest runs of two or more zero groups.
func (ip Addr) longestGap() (start, end int) {
	start, end = -2, -1
	for i, run := 0, 0; i < 8; i++ {
		if run++; ip.group(i) != 0 {
			run = 0
		} else if run > end-start {
			start, end = i+1-run, i+1
		}
	}
	return start, end
}

// String writes the address as AppendTo does, or as "invalid IP".
func (ip Addr) String() string {
	if !ip.IsValid() {
		return "invalid IP"
	}
	return string(ip.AppendTo(make([]byte, 0, 48)))
}

// StringExpanded is like String, but writes every digit of an IPv6 address.
func (ip Addr) StringExpanded() string {
	if !ip.Is6() {
		return ip.String()
	}
	var b []byte
	for i := range 8 {
		b = strconv.AppendUint(b, 0x10000|ip.group(i), 16)
		b[5*i] = ':'
	}
	return string(ip.appendZone(b[1:]))
}

// AppendText is AppendTo.
func (ip Addr) AppendText(b []byte) ([]byte, error) { return ip.AppendTo(b), nil }

// MarshalText returns what AppendTo would append.
func (ip Addr) MarshalText() ([]byte, error) { return ip.AppendText([]byte{}) }

// UnmarshalText is like ParseAddr, but takes empty text for the zero Addr.
func (ip *Addr) UnmarshalText(text []byte) error { return unmarshal(ip, text, ParseAddr) }
