package net

import (
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A systemFile is a file of the system's, as lines of words. It is read again when the copy is stale.
type systemFile struct {
	path   string
	mu     sync.Mutex
	readAt time.Time
	words  [][]string
}

var (
	hostsFile    = systemFile{path: "/etc/hosts"}
	servicesFile = systemFile{path: "/etc/services"}
	resolverFile = systemFile{path: "/etc/resolv.conf"}
)

// lines returns the lines that have at least two words, without their comments.
func (f *systemFile) lines() [][]string {
	const freshFor = 5 * time.Second
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.readAt) > freshFor {
		text, _ := os.ReadFile(f.path)
		f.readAt, f.words = time.Now(), nil
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "#")
			if words := strings.Fields(line); len(words) >= 2 {
				f.words = append(f.words, words)
			}
		}
	}
	return f.words
}

func hasName(names []string, name string) bool {
	for _, candidate := range names {
		if strings.EqualFold(strings.TrimSuffix(candidate, "."), strings.TrimSuffix(name, ".")) {
			return true
		}
	}
	return false
}

// knownAddresses looks a host up in /etc/hosts. RFC 6761 lets localhost work without that file.
func knownAddresses(host string) (found []IPAddr) {
	for _, words := range hostsFile.lines() {
		if !hasName(words[1:], host) {
			continue
		} else if address, err := netip.ParseAddr(words[0]); err == nil {
			found = append(found, IPAddr{wideIP(address), address.Zone()})
		}
	}
	if found == nil && hasName([]string{"localhost"}, host) {
		return []IPAddr{{IP: IPv4(127, 0, 0, 1)}}
	}
	return found
}

func knownNames(wanted netip.Addr) (found []string) {
	for _, words := range hostsFile.lines() {
		if address, _ := netip.ParseAddr(words[0]); address != wanted {
			continue
		}
		for _, name := range words[1:] {
			if strings.Contains(name, ".") {
				name = rooted(name)
			}
			found = append(found, name)
		}
	}
	return found
}

func rooted(name string) string { return strings.TrimSuffix(name, ".") + "." }

// commonServices work on a system that has no /etc/services.
var commonServices = [][]string{
	{"ftp", "21/tcp"}, {"ssh", "22/tcp"}, {"telnet", "23/tcp"}, {"smtp", "25/tcp"}, {"domain", "53/udp"},
	{"http", "80/tcp"}, {"pop3", "110/tcp"}, {"https", "443/tcp"}, {"imaps", "993/tcp"},
}

// knownPort looks a service up. An empty protocol matches any.
func knownPort(protocol, service string) (port int, found bool) {
	for _, table := range [...][][]string{servicesFile.lines(), commonServices} {
		for _, words := range table {
			number, lineProtocol, _ := strings.Cut(words[1], "/")
			if (protocol == "" || protocol == lineProtocol) && (hasName(words[:1], service) || hasName(words[2:], service)) {
				port, err := strconv.Atoi(number)
				return port, err == nil
			}
		}
	}
	return 0, false
}

// dnsConfig holds the settings of resolv.conf(5).
type dnsConfig struct {
	servers, search          []string
	ndots, seconds, attempts int
}

func readDNSConfig() dnsConfig {
	c := dnsConfig{ndots: 1, seconds: 5, attempts: 2}
	for _, words := range resolverFile.lines() {
		switch words[0] {
		case "nameserver":
			if _, err := netip.ParseAddr(words[1]); err == nil && len(c.servers) < 3 {
				c.servers = append(c.servers, JoinHostPort(words[1], "53"))
			}
		case "domain", "search":
			c.search = words[1:]
		case "options":
			for _, option := range words[1:] {
				c.setOption(option)
			}
		}
	}
	if c.search == nil {
		host, _ := os.Hostname()
		if _, domain, _ := strings.Cut(host, "."); domain != "" {
			c.search = []string{domain}
		}
	}
	if c.servers == nil {
		c.servers = []string{"127.0.0.1:53", "[::1]:53"}
	}
	return c
}

func (c *dnsConfig) setOption(option string) {
	name, value, _ := strings.Cut(option, ":")
	switch n, _ := strconv.Atoi(value); name {
	case "ndots":
		c.ndots = min(max(n, 0), 15)
	case "timeout":
		c.seconds = max(n, 1)
	case "attempts":
		c.attempts = max(n, 1)
	}
}

// candidates returns the rooted names to try for a name, in order.
func (c *dnsConfig) candidates(name string) (names []string) {
	if strings.HasSuffix(name, ".") {
		return []string{name}
	}
	for _, domain := range c.search {
		if domain != "." {
			names = append(names, name+"."+rooted(domain))
		}
	}
	if strings.Count(name, ".") >= c.ndots {
		return append([]string{name + "."}, names...)
	}
	return append(names, name+".")
}
