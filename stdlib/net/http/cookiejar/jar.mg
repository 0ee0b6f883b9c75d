// Package cookiejar keeps a client's cookies in memory, by the rules of RFC 6265.
package cookiejar

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// A PublicSuffixList knows the domains, such as "co.uk", under which anybody can register a name.
type PublicSuffixList interface {
	PublicSuffix(domain string) string
	String() string
}

// Options configure a Jar.
type Options struct {
	// Without a list, a server at foo.co.uk can set a cookie for all of co.uk.
	PublicSuffixList PublicSuffixList
}

// A Jar is an http.CookieJar.
type Jar struct {
	options Options
	mu      sync.Mutex
	domains map[string][]entry // in order of creation
}

type entry struct {
	http.Cookie
	hostOnly bool
}

func (e entry) hasExpired() bool { return !e.Expires.IsZero() && !e.Expires.After(time.Now()) }

// New returns an empty jar. The options may be nil.
func New(o *Options) (*Jar, error) {
	j := &Jar{domains: map[string][]entry{}}
	if o != nil {
		j.options = *o
	}
	return j, nil
}

func hostOf(u *url.URL) string { return strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")) }

// mayShare reports whether a host may set a cookie for a domain above it.
func (j *Jar) mayShare(host, domain string) bool {
	list := j.options.PublicSuffixList
	return net.ParseIP(host) == nil && strings.HasSuffix(host, "."+domain) && strings.Contains(domain, ".") &&
		(list == nil || list.PublicSuffix(domain) != domain)
}

// SetCookies takes the cookies of a response from u.
func (j *Jar) SetCookies(u *url.URL, cookies []*http.Cookie) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, c := range cookies {
		e, domain := entry{*c, c.Domain == ""}, strings.ToLower(strings.TrimPrefix(c.Domain, "."))
		if e.hostOnly {
			domain = hostOf(u)
		} else if domain != hostOf(u) && !j.mayShare(hostOf(u), domain) {
			continue
		}
		if !strings.HasPrefix(e.Path, "/") {
			e.Path = "/" + strings.TrimPrefix(u.Path[:max(0, strings.LastIndexByte(u.Path, '/'))], "/")
		}
		if e.MaxAge != 0 {
			e.Expires = time.Now().Add(time.Duration(min(e.MaxAge, 1<<32)) * time.Second)
		}
		entries := j.domains[domain]
		if i := slices.IndexFunc(entries, func(old entry) bool { return old.Name == e.Name && old.Path == e.Path }); i >= 0 {
			entries[i] = e
		} else {
			entries = append(entries, e)
		}
		j.domains[domain] = slices.DeleteFunc(entries, entry.hasExpired)
	}
}

// Cookies returns the cookies to send to u, those with the longest paths first.
func (j *Jar) Cookies(u *url.URL) (cookies []*http.Cookie) {
	j.mu.Lock()
	defer j.mu.Unlock()
	host, path := hostOf(u), "/"+strings.TrimPrefix(u.Path, "/")
	isSecure := u.Scheme == "https" || host == "localhost" || net.ParseIP(host).IsLoopback()
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		for _, e := range j.domains[domain] {
			inPath := path == e.Path || strings.HasPrefix(path, strings.TrimSuffix(e.Path, "/")+"/")
			if inPath && (domain == host || !e.hostOnly) && (isSecure || !e.Secure) && !e.hasExpired() {
				cookies = append(cookies, &http.Cookie{Name: e.Name, Value: e.Value, Quoted: e.Quoted, Path: e.Path})
			}
		}
	}
	slices.SortStableFunc(cookies, func(a, b *http.Cookie) int { return len(b.Path) - len(a.Path) })
	for _, c := range cookies {
		c.Path = ""
	}
	return cookies
}
