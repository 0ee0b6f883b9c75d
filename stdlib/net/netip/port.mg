package netip

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
)

// An AddrPort is an address with a port.
type AddrPort struct {
	ip   Addr
	port uint16
}

// AddrPortFrom pairs an address with a port.
func AddrPortFrom(ip Addr, port uint16) AddrPort { return AddrPort{ip, port} }

// ParseAddrPort reads text such as "192.0.2.1:80" or "[::1]:80".
func ParseAddrPort(s string) (AddrPort, error) {
	colon := strings.LastIndexByte(s, ':')
	switch colon {
	case -1:
		return AddrPort{}, errors.New("not an ip:port")
	case 0:
		return AddrPort{}, errors.New("no IP")
	case len(s) - 1:
		return AddrPort{}, errors.New("no port")
	}
	host, bracketed := strings.CutPrefix(s[:colon], "[")
	if bracketed {
		var closed bool
		if host, closed = strings.CutSuffix(host, "]"); !closed {
			return AddrPort{}, errors.New("missing ]")
		}
	}
	port, err := strconv.ParseUint(s[colon+1:], 10, 16)
	if err != nil {
		return AddrPort{}, errors.New("invalid port " + strconv.Quote(s[colon+1:]) + " parsing " + strconv.Quote(s))
	}
	switch ip, err := ParseAddr(host); {
	case err != nil:
		return AddrPort{}, err
	case bracketed && ip.Is4():
		return AddrPort{}, errors.New("invalid ip:port " + strconv.Quote(s) + ", square brackets can only be used with IPv6 addresses")
	case !bracketed && ip.Is6():
		return AddrPort{}, errors.New("invalid ip:port " + strconv.Quote(s) + ", IPv6 addresses must be surrounded by square brackets")
	default:
		return AddrPort{ip, uint16(port)}, nil
	}
}

// MustParseAddrPort is like ParseAddrPort, but panics on an error.
func MustParseAddrPort(s string) AddrPort { return must(ParseAddrPort(s)) }

// Addr returns the address.
func (p AddrPort) Addr() Addr { return p.ip }

// Port returns the port.
func (p AddrPort) Port() uint16 { return p.port }

// IsValid reports whether the address is valid.
func (p AddrPort) IsValid() bool { return p.ip.IsValid() }

// Compare orders by address, then port.
func (p AddrPort) Compare(p2 AddrPort) int {
	return cmp.Or(p.ip.Compare(p2.ip), cmp.Compare(p.port, p2.port))
}

// AppendTo appends the form that ParseAddrPort reads, or nothing if p is not valid.
func (p AddrPort) AppendTo(b []byte) []byte {
	switch {
	case p.ip.Is4():
		b = p.ip.AppendTo(b)
	case p.ip.Is6():
		b = append(p.ip.AppendTo(append(b, '[')), ']')
	default:
		return b
	}
	return strconv.AppendUint(append(b, ':'), uint64(p.port), 10)
}

// String writes p as AppendTo does, or as "invalid AddrPort".
func (p AddrPort) String() string { return cmp.Or(string(p.AppendTo(nil)), "invalid AddrPort") }

// AppendText is AppendTo.
func (p AddrPort) AppendText(b []byte) ([]byte, error) { return p.AppendTo(b), nil }

// MarshalText returns what AppendTo would append.
func (p AddrPort) MarshalText() ([]byte, error) { return p.AppendText([]byte{}) }

// UnmarshalText is like ParseAddrPort, but takes empty text for the zero value.
func (p *AddrPort) UnmarshalText(text []byte) error { return unmarshal(p, text, ParseAddrPort) }

// AppendBinary appends the address and then the port, low byte first.
func (p AddrPort) AppendBinary(b []byte) ([]byte, error) {
	b, _ = p.ip.AppendBinary(b)
	return append(b, byte(p.port), byte(p.port>>8)), nil
}

// MarshalBinary returns what AppendBinary would append.
func (p AddrPort) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary reads what MarshalBinary wrote.
func (p *AddrPort) UnmarshalBinary(b []byte) error {
	end := len(b) - 2
	if end < 0 || p.ip.UnmarshalBinary(b[:end]) != nil {
		return errSize
	}
	p.port = uint16(b[end]) | uint16(b[end+1])<<8
	return nil
}
