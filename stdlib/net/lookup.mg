package net

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// A Resolver looks names up in /etc/hosts, and then in DNS as /etc/resolv.conf says. Nil is a valid one.
type Resolver struct {
	PreferGo     bool // It has no effect, since there is no other resolver.
	StrictErrors bool // A host's lookup fails if that of either address family does.

	// Dial, if set, makes the connection to a DNS server.
	Dial func(ctx context.Context, network, address string) (Conn, error)
}

// DefaultResolver serves the package's functions, and dialers that have no other.
var DefaultResolver = &Resolver{}

// lookupHost returns a host's addresses, with IPv4 first. The network only spares needless queries.
func (r *Resolver) lookupHost(ctx context.Context, network, host string) ([]IPAddr, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return []IPAddr{{wideIP(address), address.Zone()}}, nil
	}
	if found := knownAddresses(host); found != nil {
		slices.SortStableFunc(found, func(a, b IPAddr) int { return len(b.IP.To4()) - len(a.IP.To4()) })
		return found, nil
	}
	r = cmp.Or(r, DefaultResolver)
	var records4, records6 []record
	var err4, err6 error
	done := make(chan struct{})
	go func() {
		defer close(done)
		if suits(network, IPv6zero) {
			records6, err6 = r.query(ctx, host, typeAAAA)
		}
	}()
	if suits(network, IPv4zero) {
		records4, err4 = r.query(ctx, host, typeA)
	}
	<-done
	var found []IPAddr
	for _, record := range append(records4, records6...) {
		found = append(found, IPAddr{IP: slices.Clone(record.ip)})
	}
	for _, err := range [...]error{err4, err6} {
		if err != nil && !err.(*DNSError).IsNotFound && (found == nil || r.StrictErrors) {
			return nil, err
		}
	}
	if found == nil {
		return nil, cmp.Or(err4, err6)
	}
	return found, nil
}

// convert maps the results of a lookup.
func convert[From, To any](from []From, err error, f func(From) To) (to []To, _ error) {
	for _, value := range from {
		to = append(to, f(value))
	}
	return to, err
}

// LookupIPAddr returns a host's addresses.
func (r *Resolver) LookupIPAddr(ctx context.Context, host string) ([]IPAddr, error) {
	return r.lookupHost(ctx, "ip", host)
}

// LookupHost returns a host's addresses as text.
func (r *Resolver) LookupHost(ctx context.Context, host string) (addrs []string, err error) {
	found, err := r.lookupHost(ctx, "ip", host)
	return convert(found, err, func(a IPAddr) string { return a.String() })
}

// LookupIP returns a host's addresses for the network "ip", "ip4" or "ip6".
func (r *Resolver) LookupIP(ctx context.Context, network, host string) ([]IP, error) {
	if protocolOf(network) != "ip" {
		return nil, UnknownNetworkError(network)
	} else if host == "" {
		return nil, notFound(host)
	}
	found, err := r.suitableHosts(ctx, network, host)
	return convert(found, err, func(a IPAddr) IP { return a.IP })
}

// LookupNetIP is LookupIP with another type of address.
func (r *Resolver) LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error) {
	found, err := r.LookupIP(ctx, network, host)
	return convert(found, err, IP.value)
}

// LookupPort returns the port of a service, which may be a number.
func (r *Resolver) LookupPort(ctx context.Context, network, service string) (port int, err error) {
	port, err = strconv.Atoi(cmp.Or(service, "0"))
	if errors.Is(err, strconv.ErrSyntax) {
		protocol := protocolOf(network)
		if protocol != "tcp" && protocol != "udp" && network != "ip" && network != "" {
			return 0, &AddrError{"unknown network", network}
		}
		var found bool
		if port, found = knownPort(strings.TrimPrefix(protocol, "ip"), service); !found {
			return 0, &DNSError{Err: "unknown port", Name: cmp.Or(network, "ip") + "/" + service, IsNotFound: true}
		}
	}
	if port < 0 || port > 0xffff {
		return 0, &AddrError{"invalid port", service}
	}
	return port, nil
}

// LookupAddr returns the names of an address.
func (r *Resolver) LookupAddr(ctx context.Context, addr string) ([]string, error) {
	address, err := netip.ParseAddr(addr)
	if err != nil {
		return nil, &DNSError{Err: "unrecognized address", Name: addr}
	} else if names := knownNames(address); names != nil {
		return names, nil
	}
	address = address.Unmap()
	labels, domain := strings.Split(address.String(), "."), ".in-addr.arpa."
	if address.Is6() {
		labels, domain = strings.Split(hex.EncodeToString(address.AsSlice()), ""), ".ip6.arpa."
	}
	slices.Reverse(labels)
	records, err := r.query(ctx, strings.Join(labels, ".")+domain, typePTR)
	return convert(records, err, func(r record) string { return r.text })
}

// LookupCNAME returns the name that a host's aliases lead to.
func (r *Resolver) LookupCNAME(ctx context.Context, host string) (name string, err error) {
	if knownAddresses(host) != nil {
		return rooted(host), nil
	}
	for _, wanted := range [...]recordType{typeA, typeAAAA, typeCNAME} {
		var records []record
		if records, err = r.query(ctx, host, wanted); err == nil {
			return cmp.Or(records[0].text, records[0].owner), nil
		}
	}
	return "", err
}

// LookupTXT returns a name's text records.
func (r *Resolver) LookupTXT(ctx context.Context, name string) ([]string, error) {
	records, err := r.query(ctx, name, typeTXT)
	return convert(records, err, func(r record) string { return r.text })
}

// An NS is a name server.
type NS struct{ Host string }

// LookupNS returns a domain's name servers.
func (r *Resolver) LookupNS(ctx context.Context, name string) ([]*NS, error) {
	records, err := r.query(ctx, name, typeNS)
	return convert(records, err, func(r record) *NS { return &NS{r.text} })
}

// An MX is a mail server.
type MX struct {
	Host string
	Pref uint16
}

// byPreference orders MX and SRV records: by rising priority, then falling weight.
func byPreference(a, b record) int {
	return cmp.Or(int(a.numbers[0])-int(b.numbers[0]), int(b.numbers[1])-int(a.numbers[1]))
}

// LookupMX returns a domain's mail servers, the most preferred first.
func (r *Resolver) LookupMX(ctx context.Context, name string) ([]*MX, error) {
	records, err := r.query(ctx, name, typeMX)
	slices.SortFunc(records, byPreference)
	return convert(records, err, func(r record) *MX { return &MX{r.text, r.numbers[0]} })
}

// An SRV tells where a service is offered.
type SRV struct {
	Target   string
	Port     uint16
	Priority uint16
	Weight   uint16
}

// LookupSRV looks up _service._proto.name, or name alone if both of those are empty. It returns the
// name that has the records, and the records, the most preferred first.
func (r *Resolver) LookupSRV(ctx context.Context, service, proto, name string) (string, []*SRV, error) {
	if service != "" || proto != "" {
		name = "_" + service + "._" + proto + "." + name
	}
	records, err := r.query(ctx, name, typeSRV)
	if err != nil {
		return "", nil, err
	}
	slices.SortFunc(records, byPreference)
	found, _ := convert(records, nil, func(r record) *SRV { return &SRV{r.text, r.numbers[2], r.numbers[0], r.numbers[1]} })
	return records[0].owner, found, nil
}

// LookupHost calls that method of DefaultResolver.
func LookupHost(host string) (addrs []string, err error) {
	return DefaultResolver.LookupHost(context.Background(), host)
}

// LookupIP calls that method of DefaultResolver, for both address families.
func LookupIP(host string) ([]IP, error) {
	return DefaultResolver.LookupIP(context.Background(), "ip", host)
}

// LookupPort calls that method of DefaultResolver.
func LookupPort(network, service string) (port int, err error) {
	return DefaultResolver.LookupPort(context.Background(), network, service)
}

// LookupAddr calls that method of DefaultResolver.
func LookupAddr(addr string) (names []string, err error) {
	return DefaultResolver.LookupAddr(context.Background(), addr)
}

// LookupCNAME calls that method of DefaultResolver.
func LookupCNAME(host string) (cname string, err error) {
	return DefaultResolver.LookupCNAME(context.Background(), host)
}

// LookupTXT calls that method of DefaultResolver.
func LookupTXT(name string) ([]string, error) {
	return DefaultResolver.LookupTXT(context.Background(), name)
}

// LookupNS calls that method of DefaultResolver.
func LookupNS(name string) ([]*NS, error) {
	return DefaultResolver.LookupNS(context.Background(), name)
}

// LookupMX calls that method of DefaultResolver.
func LookupMX(name string) ([]*MX, error) {
	return DefaultResolver.LookupMX(context.Background(), name)
}

// LookupSRV calls that method of DefaultResolver.
func LookupSRV(service, proto, name string) (cname string, addrs []*SRV, err error) {
	return DefaultResolver.LookupSRV(context.Background(), service, proto, name)
}
