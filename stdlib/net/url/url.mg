// Package url reads and writes URLs as RFC 3986 defines them.
package url

import (
	"path"
	"strconv"
	"strings"
)

// A URL is [scheme:][//[userinfo@]host][/]path[?query][#fragment], or scheme:opaque[?query][#fragment].
// Path and Fragment are decoded; RawPath and RawFragment keep their text if it was escaped unusually.
type URL struct {
	Scheme      string
	Opaque      string
	User        *Userinfo
	Host        string // With its port, if any.
	Path        string
	Fragment    string
	RawQuery    string
	RawPath     string
	RawFragment string
	ForceQuery  bool // There is a "?" though the query is empty.
	OmitHost    bool // There is no "//" though there is a scheme.
}

// An Error is an error with the operation and the URL that caused it.
type Error struct {
	Op  string
	URL string
	Err error
}

// Error describes the failure.
func (e *Error) Error() string { return e.Op + " " + strconv.Quote(e.URL) + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Timeout reports whether the cause is a timeout.
func (e *Error) Timeout() bool {
	cause, ok := e.Err.(interface{ Timeout() bool })
	return ok && cause.Timeout()
}

// Temporary reports whether the cause is temporary.
func (e *Error) Temporary() bool {
	cause, ok := e.Err.(interface{ Temporary() bool })
	return ok && cause.Temporary()
}

// A Userinfo is a user's name, perhaps with a password. Nil is an empty one.
type Userinfo struct {
	name, password string
	hasPassword    bool
}

// User returns a Userinfo with no password.
func User(username string) *Userinfo { return &Userinfo{name: username} }

// UserPassword returns a Userinfo with a password.
func UserPassword(username, password string) *Userinfo { return &Userinfo{username, password, true} }

// Username returns the name.
func (u *Userinfo) Username() string {
	if u == nil {
		return ""
	}
	return u.name
}

// Password returns the password, and whether there is one.
func (u *Userinfo) Password() (string, bool) {
	if u == nil {
		return "", false
	}
	return u.password, u.hasPassword
}

// String returns "name[:password]", escaped.
func (u *Userinfo) String() string {
	if password, ok := u.Password(); ok {
		return inUserinfo.escape(u.name) + ":" + inUserinfo.escape(password)
	}
	return inUserinfo.escape(u.Username())
}

// EscapedPath returns the path as it would be written.
func (u *URL) EscapedPath() string {
	if u.Path == "*" && u.RawPath == "" {
		return u.Path
	}
	return inPath.encode(u.Path, u.RawPath)
}

// EscapedFragment returns the fragment as it would be written.
func (u *URL) EscapedFragment() string { return inFragment.encode(u.Fragment, u.RawFragment) }

func (u *URL) writtenQuery() string {
	if u.ForceQuery || u.RawQuery != "" {
		return "?" + u.RawQuery
	}
	return ""
}

func (u *URL) writtenAuthority() string {
	switch {
	case u.User != nil:
		return "//" + u.User.String() + "@" + inHost.escape(u.Host)
	case u.Host != "" || u.Scheme != "" && u.Path != "" && !u.OmitHost:
		return "//" + inHost.escape(u.Host)
	}
	return ""
}

// String writes the URL.
func (u *URL) String() string {
	scheme, body, fragment := "", u.Opaque, ""
	if u.Scheme != "" {
		scheme = u.Scheme + ":"
	}
	if body == "" {
		authority, path := u.writtenAuthority(), u.EscapedPath()
		if u.Host != "" && path != "" && path[0] != '/' {
			path = "/" + path
		} else if scheme == "" && authority == "" && startsWithColonSegment(path) {
			path = "./" + path
		}
		body = authority + path
	}
	if u.Fragment != "" {
		fragment = "#" + u.EscapedFragment()
	}
	return scheme + body + u.writtenQuery() + fragment
}

// Redacted is like String, but writes any password as "xxxxx".
func (u *URL) Redacted() string {
	if u == nil {
		return ""
	}
	shown := *u
	if _, ok := u.User.Password(); ok {
		shown.User = UserPassword(u.User.name, "xxxxx")
	}
	return shown.String()
}

// RequestURI returns the path and query as an HTTP request gives them.
func (u *URL) RequestURI() string {
	switch {
	case strings.HasPrefix(u.Opaque, "//"):
		return u.Scheme + ":" + u.Opaque + u.writtenQuery()
	case u.Opaque != "":
		return u.Opaque + u.writtenQuery()
	case u.Path == "":
		return "/" + u.writtenQuery()
	}
	return u.EscapedPath() + u.writtenQuery()
}

// IsAbs reports whether the URL has a scheme.
func (u *URL) IsAbs() bool { return u.Scheme != "" }

// Port returns the port, if there is one.
func (u *URL) Port() string { return strings.TrimPrefix(u.Host[u.portStart():], ":") }

// Hostname returns the host without its port or brackets.
func (u *URL) Hostname() string {
	host := u.Host[:u.portStart()]
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		return host[1 : len(host)-1]
	}
	return host
}

func (u *URL) portStart() int {
	if colon := strings.LastIndexByte(u.Host, ':'); colon >= 0 && isPort(u.Host[colon:]) {
		return colon
	}
	return len(u.Host)
}

// Query returns the well-formed pairs of the query.
func (u *URL) Query() Values {
	values, _ := ParseQuery(u.RawQuery)
	return values
}

// Parse reads a URL and resolves it against u.
func (u *URL) Parse(ref string) (*URL, error) {
	reference, err := Parse(ref)
	if err != nil {
		return nil, err
	}
	return u.ResolveReference(reference), nil
}

// ResolveReference returns the URL that ref means on a page at u; see section 5.2 of RFC 3986.
func (u *URL) ResolveReference(ref *URL) *URL {
	target, path := *ref, ref.EscapedPath()
	if ref.Scheme == "" {
		target.Scheme = u.Scheme
	}
	if ref.Scheme == "" && ref.Host == "" && ref.User == nil && ref.Opaque == "" {
		target.Host, target.User = u.Host, u.User
		if base := u.EscapedPath(); path == "" {
			path, target.Opaque = base, u.Opaque
			if ref.RawQuery == "" && !ref.ForceQuery {
				target.RawQuery = u.RawQuery
				if ref.Fragment == "" {
					target.Fragment, target.RawFragment = u.Fragment, u.RawFragment
				}
			}
		} else if path[0] != '/' {
			path = base[:strings.LastIndexByte(base, '/')+1] + path
		}
	}
	target.Path, target.RawPath, _ = inPath.decode(removeDots(path))
	return &target
}

// removeDots resolves the "." and ".." segments of a path, and makes it absolute unless it is empty.
func removeDots(path string) string {
	if path == "" {
		return ""
	}
	var kept []string
	segments := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for i, segment := range segments {
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
		} else if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// JoinPath returns u with escaped elements added to its path, which is cleaned but keeps a final slash.
func (u *URL) JoinPath(elem ...string) *URL {
	joined, _ := u.joinPath(elem)
	return joined
}

func (u *URL) joinPath(elements []string) (*URL, error) {
	elements = append([]string{"/", u.EscapedPath()}, elements...)
	text := path.Join(elements...)
	if !strings.HasPrefix(elements[1], "/") {
		text = text[1:]
	}
	if strings.HasSuffix(elements[len(elements)-1], "/") && !strings.HasSuffix(text, "/") {
		text += "/"
	}
	joined := *u
	plain, raw, err := inPath.decode(text)
	if err == nil {
		joined.Path, joined.RawPath = plain, raw
	}
	return &joined, err
}

// JoinPath is the method JoinPath, for a URL as text.
func JoinPath(base string, elem ...string) (result string, err error) {
	u, err := Parse(base)
	if err == nil {
		u, err = u.joinPath(elem)
	}
	if err != nil {
		return "", err
	}
	return u.String(), nil
}

// AppendBinary appends the URL as text.
func (u *URL) AppendBinary(b []byte) ([]byte, error) { return append(b, u.String()...), nil }

// MarshalBinary returns the URL as text.
func (u *URL) MarshalBinary() (text []byte, err error) { return u.AppendBinary(nil) }

// UnmarshalBinary is Parse.
func (u *URL) UnmarshalBinary(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*u = *parsed
	}
	return err
}
