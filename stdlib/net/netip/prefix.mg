package netip

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
)

// A Prefix is an address with the number of its leading bits that name a network.
type Prefix struct {
	ip          Addr
	bitsPlusOne uint8 // zero if the prefix is not valid
}

// PrefixFrom pairs an address, less its zone, with a length. It does not clear the other bits.
func PrefixFrom(ip Addr, bits int) Prefix {
	p := Prefix{ip: ip.WithZone("")}
	if ip.IsValid() && 0 <= bits && bits <= ip.BitLen() {
		p.bitsPlusOne = uint8(bits + 1)
	}
	return p
}

// ParsePrefix reads text such as "192.168.1.0/24" or "2001:db8::/32".
func ParsePrefix(s string) (Prefix, error) {
	problem := "no '/'"
	if slash := strings.LastIndexByte(s, '/'); slash >= 0 {
		ip, err := ParseAddr(s[:slash])
		length := s[slash+1:]
		switch bits, lengthErr := strconv.Atoi(length); {
		case err != nil:
			problem = err.Error()
		case ip.zone != "":
			problem = "IPv6 zones cannot be present in a prefix"
		case lengthErr != nil || len(length) > 1 && length[0] < '1':
			problem = "bad bits after slash: " + strconv.Quote(length)
		case bits > ip.BitLen():
			problem = "prefix length out of range"
		default:
			return PrefixFrom(ip, bits), nil
		}
	}
	return Prefix{}, errors.New("netip.ParsePrefix(" + strconv.Quote(s) + "): " + problem)
}

// MustParsePrefix is like ParsePrefix, but panics on an error.
func MustParsePrefix(s string) Prefix { return must(ParsePrefix(s)) }

// Addr returns the address.
func (p Prefix) Addr() Addr { return p.ip }

// Bits returns the length, or -1 if p is not valid.
func (p Prefix) Bits() int { return int(p.bitsPlusOne) - 1 }

// IsValid reports whether the length suits the address.
func (p Prefix) IsValid() bool { return p.bitsPlusOne > 0 }

// IsSingleIP reports whether p holds exactly one address.
func (p Prefix) IsSingleIP() bool { return p.Bits() == p.ip.BitLen() }

// Masked clears the bits after the prefix.
func (p Prefix) Masked() Prefix {
	if !p.IsValid() {
		return Prefix{}
	}
	for i, spare := 15, p.ip.BitLen()-p.Bits(); spare > 0; i, spare = i-1, spare-8 {
		p.ip.bytes[i] &= 0xff << spare
	}
	return p
}

// Contains reports whether ip, which must be of the same family and have no zone, lies in p.
func (p Prefix) Contains(ip Addr) bool {
	return p.IsValid() && ip.zone == "" && PrefixFrom(ip, p.Bits()).Masked() == p.Masked()
}

// Overlaps reports whether p and o have an address in common.
func (p Prefix) Overlaps(o Prefix) bool {
	return PrefixFrom(p.ip, min(p.Bits(), o.Bits())).Contains(o.ip)
}

// Compare orders by network, then length, then address.
func (p Prefix) Compare(p2 Prefix) int {
	return cmp.Or(p.Masked().ip.Compare(p2.Masked().ip), cmp.Compare(p.Bits(), p2.Bits()), p.ip.Compare(p2.ip))
}

// String writes the form that ParsePrefix reads, or "invalid Prefix".
func (p Prefix) String() string {
	if !p.IsValid() {
		return "invalid Prefix"
	}
	return p.ip.String() + "/" + strconv.Itoa(p.Bits())
}

// AppendTo appends what String returns, or nothing for the zero Prefix.
func (p Prefix) AppendTo(b []byte) []byte {
	if p == (Prefix{}) {
		return b
	}
	return append(b, p.String()...)
}

// AppendText is AppendTo.
func (p Prefix) AppendText(b []byte) ([]byte, error) { return p.AppendTo(b), nil }

// MarshalText returns what AppendTo would append.
func (p Prefix) MarshalText() ([]byte, error) { return p.AppendText([]byte{}) }

// UnmarshalText is like ParsePrefix, but takes empty text for the zero Prefix.
func (p *Prefix) UnmarshalText(text []byte) error { return unmarshal(p, text, ParsePrefix) }

// AppendBinary appends the address and then the length.
func (p Prefix) AppendBinary(b []byte) ([]byte, error) {
	return append(append(b, p.ip.AsSlice()...), byte(p.Bits())), nil
}

// MarshalBinary returns what AppendBinary would append.
func (p Prefix) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary reads what MarshalBinary wrote.
func (p *Prefix) UnmarshalBinary(b []byte) error {
	var ip Addr
	if len(b) == 0 || ip.UnmarshalBinary(b[:len(b)-1]) != nil {
		return errSize
	}
	*p = PrefixFrom(ip, int(b[len(b)-1]))
	return nil
}
