package net

import (
	"encoding/hex"
	"math/bits"
	"net/netip"
	"strconv"
	"strings"
)

// The lengths of addresses, in bytes.
const (
	IPv4len = 4
	IPv6len = 16
)

// An IP is an address of 4 or 16 bytes. An IPv4 address may have either length.
type IP []byte

// Well-known addresses.
var (
	IPv4bcast                  = IP{10: 0xff, 0xff, 255, 255, 255, 255}
	IPv4allsys                 = IP{10: 0xff, 0xff, 224, 0, 0, 1}
	IPv4allrouter              = IP{10: 0xff, 0xff, 224, 0, 0, 2}
	IPv4zero                   = IP{10: 0xff, 0xff, 0, 0, 0, 0}
	IPv6zero                   = IP{15: 0}
	IPv6unspecified            = IP{15: 0}
	IPv6loopback               = IP{15: 1}
	IPv6interfacelocalallnodes = IP{0xff, 1, 15: 1}
	IPv6linklocalallnodes      = IP{0xff, 2, 15: 1}
	IPv6linklocalallrouters    = IP{0xff, 2, 15: 2}
)

// IPv4 returns the address a.b.c.d, in 16 bytes.
func IPv4(a, b, c, d byte) IP { return IP{10: 0xff, 0xff, a, b, c, d} }

// ParseIP reads an IPv4 or IPv6 address into 16 bytes. It returns nil if s is neither.
func ParseIP(s string) IP {
	if address, err := netip.ParseAddr(s); err == nil && address.Zone() == "" {
		return wideIP(address)
	}
	return nil
}

func wideIP(address netip.Addr) IP {
	bytes := address.As16()
	return bytes[:]
}

// value returns ip with any mapping removed, or the zero Addr if its length is wrong.
func (ip IP) value() netip.Addr {
	address, _ := netip.AddrFromSlice(ip)
	return address.Unmap()
}

// To4 returns an IPv4 address in 4 bytes, or nil if ip is not one.
func (ip IP) To4() IP {
	if !ip.value().Is4() {
		return nil
	}
	return ip[len(ip)-IPv4len:]
}

// To16 returns the address in 16 bytes, or nil if ip is not one.
func (ip IP) To16() IP {
	switch len(ip) {
	case IPv4len:
		return wideIP(ip.value())
	case IPv6len:
		return ip
	}
	return nil
}

// Equal reports whether ip and x are the same address, whatever their lengths.
func (ip IP) Equal(x IP) bool {
	return string(ip) == string(x) || ip.value().IsValid() && ip.value() == x.value()
}

// IsUnspecified reports whether ip is 0.0.0.0 or ::.
func (ip IP) IsUnspecified() bool { return ip.value().IsUnspecified() }

// IsLoopback reports whether ip is a loopback address.
func (ip IP) IsLoopback() bool { return ip.value().IsLoopback() }

// IsPrivate reports whether ip is private according to RFC 1918 or RFC 4193.
func (ip IP) IsPrivate() bool { return ip.value().IsPrivate() }

// IsMulticast reports whether ip is a multicast address.
func (ip IP) IsMulticast() bool { return ip.value().IsMulticast() }

// IsInterfaceLocalMulticast reports whether ip is multicast for one interface.
func (ip IP) IsInterfaceLocalMulticast() bool { return ip.value().IsInterfaceLocalMulticast() }

// IsLinkLocalMulticast reports whether ip is multicast for one link.
func (ip IP) IsLinkLocalMulticast() bool { return ip.value().IsLinkLocalMulticast() }

// IsLinkLocalUnicast reports whether ip names a host on one link.
func (ip IP) IsLinkLocalUnicast() bool { return ip.value().IsLinkLocalUnicast() }

// IsGlobalUnicast reports whether ip, which may be private, names one host beyond its own link.
func (ip IP) IsGlobalUnicast() bool { return ip.value().IsGlobalUnicast() }

// String writes the address, or "<nil>", or "?" and hexadecimal digits if its length is wrong.
func (ip IP) String() string {
	if len(ip) == 0 {
		return "<nil>"
	} else if !ip.value().IsValid() {
		return "?" + hex.EncodeToString(ip)
	}
	return ip.value().String()
}

// AppendText appends the address, or nothing if ip is empty.
func (ip IP) AppendText(b []byte) ([]byte, error) {
	if len(ip) > 0 && !ip.value().IsValid() {
		return b, &AddrError{"invalid IP address", hex.EncodeToString(ip)}
	}
	return ip.value().AppendTo(b), nil
}

// MarshalText returns what AppendText would append.
func (ip IP) MarshalText() ([]byte, error) { return ip.AppendText([]byte{}) }

// UnmarshalText is like ParseIP, but takes empty text for nil.
func (ip *IP) UnmarshalText(text []byte) error {
	parsed := ParseIP(string(text))
	if parsed == nil && len(text) > 0 {
		return &ParseError{"IP address", string(text)}
	}
	*ip = parsed
	return nil
}

// DefaultMask returns the mask of an IPv4 address's historical class, or nil for IPv6.
func (ip IP) DefaultMask() IPMask {
	if ip = ip.To4(); ip == nil {
		return nil
	}
	return CIDRMask(8*min(3, 1+bits.LeadingZeros8(^ip[0])), 32)
}

// Mask returns the bits of ip that mask selects, or nil if their lengths do not agree.
func (ip IP) Mask(mask IPMask) IP {
	if len(ip) == IPv4len && len(mask) == IPv6len && strings.Count(string(mask[:12]), "\xff") == 12 {
		mask = mask[12:]
	} else if len(mask) == IPv4len {
		ip = ip.To4()
	}
	if len(ip) != len(mask) {
		return nil
	}
	masked := make(IP, len(ip))
	for i := range masked {
		masked[i] = ip[i] & mask[i]
	}
	return masked
}

// An IPMask selects bits of an address.
type IPMask []byte

// IPv4Mask returns the mask a.b.c.d.
func IPv4Mask(a, b, c, d byte) IPMask { return IPMask{a, b, c, d} }

// CIDRMask returns a mask of 32 or 128 bits, of which the first ones are set.
func CIDRMask(ones, bits int) IPMask {
	if bits != 32 && bits != 128 || ones < 0 || ones > bits {
		return nil
	}
	mask := make(IPMask, bits/8)
	for i := range mask {
		mask[i] = ^(0xff >> max(0, ones-8*i))
	}
	return mask
}

// Size returns the leading ones and the length of the mask in bits, or zeros if its ones are scattered.
func (m IPMask) Size() (ones, length int) {
	for i, b := range m {
		leading := bits.LeadingZeros8(^b)
		if b<<leading != 0 || b != 0 && ones != 8*i {
			return 0, 0
		}
		ones += leading
	}
	return ones, 8 * len(m)
}

// String writes the mask in hexadecimal.
func (m IPMask) String() string {
	if len(m) == 0 {
		return "<nil>"
	}
	return hex.EncodeToString(m)
}

// An IPNet is a network.
type IPNet struct {
	IP   IP
	Mask IPMask
}

// ParseCIDR reads text such as "192.0.2.1/24", and returns the address and its network.
func ParseCIDR(s string) (IP, *IPNet, error) {
	host, length, _ := strings.Cut(s, "/")
	address, err := netip.ParseAddr(host)
	ones, lengthErr := strconv.ParseUint(length, 10, 8)
	if err != nil || lengthErr != nil || address.Zone() != "" || int(ones) > address.BitLen() {
		return nil, nil, &ParseError{"CIDR address", s}
	}
	ip, mask := wideIP(address), CIDRMask(int(ones), address.BitLen())
	return ip, &IPNet{ip.Mask(mask), mask}, nil
}

// narrowed returns the network's address and mask at one length, or nils if it is malformed.
func (n *IPNet) narrowed() (IP, IPMask) {
	ip := IP(n.IP.value().AsSlice())
	if ip == nil || len(n.Mask) != len(ip) && len(n.Mask) != IPv6len {
		return nil, nil
	}
	return ip, n.Mask[len(n.Mask)-len(ip):]
}

// Contains reports whether ip lies in the network.
func (n *IPNet) Contains(ip IP) bool {
	network, mask := n.narrowed()
	return network != nil && ip.value().BitLen() == 8*len(network) && ip.Mask(mask).Equal(network.Mask(mask))
}

// Network returns "ip+net".
func (n *IPNet) Network() string { return "ip+net" }

// String writes the network as "192.0.2.0/24", or with its mask in hexadecimal if that is scattered.
func (n *IPNet) String() string {
	if n == nil {
		return "<nil>"
	}
	network, mask := n.narrowed()
	if ones, length := mask.Size(); length > 0 {
		return network.String() + "/" + strconv.Itoa(ones)
	} else if network != nil {
		return network.String() + "/" + mask.String()
	}
	return "<nil>"
}
