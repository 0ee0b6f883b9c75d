// Package netip has IP addresses, with ports and prefixes, as small values that == can compare.
package netip

import (
	"bytes"
	"cmp"
	"errors"
	"strconv"
)

// An Addr is an IPv4 or IPv6 address. The zero value is not a valid one.
type Addr struct {
	bytes [16]byte // An IPv4 address is kept as the IPv6 one that maps it.
	bits  uint8    // 0, 32 or 128
	zone  string
}

const mappedPrefix = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff"

// AddrFrom4 returns an IPv4 address.
func AddrFrom4(addr [4]byte) Addr {
	return Addr{bytes: [16]byte{10: 0xff, 0xff, addr[0], addr[1], addr[2], addr[3]}, bits: 32}
}

// AddrFrom16 returns an IPv6 address, even if it maps an IPv4 one.
func AddrFrom16(addr [16]byte) Addr { return Addr{bytes: addr, bits: 128} }

// AddrFromSlice returns the address in a slice of 4 or 16 bytes.
func AddrFromSlice(slice []byte) (ip Addr, ok bool) {
	switch len(slice) {
	case 4:
		return AddrFrom4([4]byte(slice)), true
	case 16:
		return AddrFrom16([16]byte(slice)), true
	}
	return Addr{}, false
}

// IPv4Unspecified returns 0.0.0.0.
func IPv4Unspecified() Addr { return AddrFrom4([4]byte{}) }

// IPv6Unspecified returns ::.
func IPv6Unspecified() Addr { return AddrFrom16([16]byte{}) }

// IPv6Loopback returns ::1.
func IPv6Loopback() Addr { return AddrFrom16([16]byte{15: 1}) }

// IPv6LinkLocalAllNodes returns ff02::1.
func IPv6LinkLocalAllNodes() Addr { return AddrFrom16([16]byte{0xff, 2, 15: 1}) }

// IPv6LinkLocalAllRouters returns ff02::2.
func IPv6LinkLocalAllRouters() Addr { return AddrFrom16([16]byte{0xff, 2, 15: 2}) }

// IsValid reports whether ip is not the zero Addr.
func (ip Addr) IsValid() bool { return ip.bits != 0 }

// BitLen returns 32, 128, or 0 for the zero Addr.
func (ip Addr) BitLen() int { return int(ip.bits) }

// Is4 reports whether ip is an IPv4 address.
func (ip Addr) Is4() bool { return ip.bits == 32 }

// Is6 reports whether ip is an IPv6 address.
func (ip Addr) Is6() bool { return ip.bits == 128 }

// Is4In6 reports whether ip is an IPv6 address that maps an IPv4 one.
func (ip Addr) Is4In6() bool { return ip.Is6() && string(ip.bytes[:12]) == mappedPrefix }

// Unmap returns the IPv4 address that ip maps, or else ip.
func (ip Addr) Unmap() Addr {
	if ip.Is4In6() {
		return Addr{bytes: ip.bytes, bits: 32}
	}
	return ip
}

// Zone returns the IPv6 zone, if any.
func (ip Addr) Zone() string { return ip.zone }

// WithZone returns ip in another zone, or in none. It changes only IPv6 addresses.
func (ip Addr) WithZone(zone string) Addr {
	if ip.Is6() {
		ip.zone = zone
	}
	return ip
}

// As16 returns the address as IPv6, without its zone.
func (ip Addr) As16() (a16 [16]byte) { return ip.bytes }

// As4 returns an IPv4 address or a mapped one, and panics for any other.
func (ip Addr) As4() (a4 [4]byte) {
	if !ip.IsValid() {
		panic("As4 called on IP zero value")
	} else if !ip.Unmap().Is4() {
		panic("As4 called on IPv6 address")
	}
	return [4]byte(ip.bytes[12:])
}

// AsSlice returns the 4 or 16 bytes of the address, or nil for the zero Addr.
func (ip Addr) AsSlice() []byte { return append([]byte(nil), ip.bytes[16-ip.bits/8:]...) }

// Compare orders addresses by length, then value, then zone.
func (ip Addr) Compare(ip2 Addr) int {
	return cmp.Or(cmp.Compare(ip.bits, ip2.bits), bytes.Compare(ip.bytes[:], ip2.bytes[:]), cmp.Compare(ip.zone, ip2.zone))
}

// Less reports whether ip sorts before ip2.
func (ip Addr) Less(ip2 Addr) bool { return ip.Compare(ip2) < 0 }

// Next returns the following address, or the zero Addr if there is none.
func (ip Addr) Next() Addr { return ip.step(1, 0) }

// Prev returns the preceding address, or the zero Addr if there is none.
func (ip Addr) Prev() Addr { return ip.step(0xff, 0xff) }

func (ip Addr) step(delta, wrapped byte) Addr {
	for i := 15; i >= 16-ip.BitLen()/8; i-- {
		if ip.bytes[i] += delta; ip.bytes[i] != wrapped {
			return ip
		}
	}
	return Addr{}
}

// leading returns the first 16 bits of the address, or of the one that it maps, and whether that is IPv4.
func (ip Addr) leading() (bits uint16, is4 bool) {
	if ip.Unmap().Is4() {
		return uint16(ip.bytes[12])<<8 | uint16(ip.bytes[13]), true
	}
	return uint16(ip.bytes[0])<<8 | uint16(ip.bytes[1]), false
}

// IsUnspecified reports whether ip is 0.0.0.0 or ::.
func (ip Addr) IsUnspecified() bool { return ip == IPv4Unspecified() || ip == IPv6Unspecified() }

// IsLoopback reports whether ip is in 127.0.0.0/8 or is ::1.
func (ip Addr) IsLoopback() bool {
	bits, is4 := ip.leading()
	return is4 && bits>>8 == 127 || ip.WithZone("") == IPv6Loopback()
}

// IsPrivate reports whether ip is private according to RFC 1918 or RFC 4193.
func (ip Addr) IsPrivate() bool {
	bits, is4 := ip.leading()
	return is4 && (bits>>8 == 10 || bits&0xfff0 == 172<<8|16 || bits == 192<<8|168) || !is4 && bits&0xfe00 == 0xfc00
}

// IsMulticast reports whether ip is in 224.0.0.0/4 or ff00::/8.
func (ip Addr) IsMulticast() bool {
	bits, is4 := ip.leading()
	return is4 && bits>>12 == 0xe || !is4 && bits>>8 == 0xff
}

// IsLinkLocalUnicast reports whether ip is in 169.254.0.0/16 or fe80::/10.
func (ip Addr) IsLinkLocalUnicast() bool {
	bits, is4 := ip.leading()
	return is4 && bits == 169<<8|254 || !is4 && bits&0xffc0 == 0xfe80
}

// IsLinkLocalMulticast reports whether ip is in 224.0.0.0/24, or is IPv6 multicast for one link.
func (ip Addr) IsLinkLocalMulticast() bool {
	bits, is4 := ip.leading()
	return is4 && bits == 224<<8 && ip.bytes[14] == 0 || !is4 && bits&0xff0f == 0xff02
}

// IsInterfaceLocalMulticast reports whether ip is IPv6 multicast for one interface.
func (ip Addr) IsInterfaceLocalMulticast() bool {
	bits, is4 := ip.leading()
	return !is4 && bits&0xff0f == 0xff01
}

// IsGlobalUnicast reports whether ip, which may be private, names one host beyond its own link.
func (ip Addr) IsGlobalUnicast() bool {
	ip = ip.Unmap()
	return ip.IsValid() && !ip.IsUnspecified() && ip != AddrFrom4([4]byte{255, 255, 255, 255}) &&
		!ip.IsLoopback() && !ip.IsMulticast() && !ip.IsLinkLocalUnicast()
}

// Prefix returns the network of ip's first b bits.
func (ip Addr) Prefix(b int) (Prefix, error) {
	switch {
	case b < 0:
		return Prefix{}, errors.New("negative Prefix bits")
	case ip.Is4() && b > 32:
		return Prefix{}, errors.New("prefix length " + strconv.Itoa(b) + " too large for IPv4")
	case ip.Is6() && b > 128:
		return Prefix{}, errors.New("prefix length " + strconv.Itoa(b) + " too large for IPv6")
	}
	return PrefixFrom(ip, b).Masked(), nil
}

// AppendBinary appends the address's bytes and then its zone.
func (ip Addr) AppendBinary(b []byte) ([]byte, error) {
	return append(append(b, ip.AsSlice()...), ip.zone...), nil
}

// MarshalBinary returns what AppendBinary would append.
func (ip Addr) MarshalBinary() ([]byte, error) { return ip.AppendBinary([]byte{}) }

// UnmarshalBinary reads what MarshalBinary wrote.
func (ip *Addr) UnmarshalBinary(b []byte) error {
	size := min(len(b), 16)
	read, ok := AddrFromSlice(b[:size])
	if !ok && size > 0 {
		return errSize
	}
	*ip = read.WithZone(string(b[size:]))
	return nil
}

var errSize = errors.New("unexpected slice size")
