package url

import (
	"errors"
	"net/netip"
	"strconv"
	"strings"
)

// Parse reads an absolute or relative URL.
func Parse(rawURL string) (*URL, error) {
	rest, fragment, _ := strings.Cut(rawURL, "#")
	u := new(URL)
	err := u.parse(rest, false)
	if err != nil {
		return nil, &Error{"parse", rest, err}
	}
	if u.Fragment, u.RawFragment, err = inFragment.decode(fragment); err != nil {
		return nil, &Error{"parse", rawURL, err}
	}
	return u, nil
}

// ParseRequestURI reads the target of an HTTP request: an absolute URL or path, with no fragment.
func ParseRequestURI(rawURL string) (*URL, error) {
	u := new(URL)
	if err := u.parse(rawURL, true); err != nil {
		return nil, &Error{"parse", rawURL, err}
	}
	return u, nil
}

func (u *URL) parse(text string, isRequest bool) (err error) {
	for i := range len(text) {
		if text[i] < ' ' || text[i] == 0x7f {
			return errors.New("net/url: invalid control character in URL")
		}
	}
	switch {
	case text == "" && isRequest:
		return errors.New("empty url")
	case text == "*":
		u.Path = text
		return nil
	case strings.HasPrefix(text, ":"):
		return errors.New("missing protocol scheme")
	}
	u.Scheme, text = cutScheme(text)
	text, u.RawQuery, u.ForceQuery = strings.Cut(text, "?")
	u.ForceQuery = u.ForceQuery && u.RawQuery == ""
	switch rooted := strings.HasPrefix(text, "/"); {
	case !rooted && u.Scheme != "":
		u.Opaque = text
		return nil
	case !rooted && isRequest:
		return errors.New("invalid URI for request")
	case !rooted && startsWithColonSegment(text):
		return errors.New("first path segment in URL cannot contain colon")
	case strings.HasPrefix(text, "//") && (u.Scheme != "" || !isRequest && !strings.HasPrefix(text, "///")):
		authority, _, _ := strings.Cut(text[2:], "/")
		if err := u.parseAuthority(authority); err != nil {
			return err
		}
		text = text[2+len(authority):]
	default:
		u.OmitHost = u.Scheme != ""
	}
	u.Path, u.RawPath, err = inPath.decode(text)
	return err
}

func cutScheme(text string) (scheme, rest string) {
	for i := range len(text) {
		if c := text[i]; c == ':' {
			return strings.ToLower(text[:i]), text[i+1:]
		} else if !isLetter(c) && (i == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.') {
			break
		}
	}
	return "", text
}

// startsWithColonSegment reports whether a relative path would be mistaken for a URL with a scheme.
func startsWithColonSegment(path string) bool {
	segment, _, _ := strings.Cut(path, "/")
	return strings.Contains(segment, ":")
}

func (u *URL) parseAuthority(authority string) (err error) {
	at := strings.LastIndexByte(authority, '@')
	if u.Host, err = parseHost(u.Scheme, authority[at+1:]); err != nil || at < 0 {
		return err
	}
	if !inUserinfo.allowsAll(authority[:at], ":!'()*%@") {
		return errors.New("net/url: invalid userinfo")
	}
	name, password, hasPassword := strings.Cut(authority[:at], ":")
	u.User = &Userinfo{hasPassword: hasPassword}
	if u.User.name, err = PathUnescape(name); err == nil {
		u.User.password, err = PathUnescape(password)
	}
	return err
}

func isPort(s string) bool { return s == "" || s[0] == ':' && strings.Trim(s[1:], "0123456789") == "" }

func parseHost(scheme, host string) (string, error) {
	end, bracketed := strings.LastIndexByte(host, ':'), strings.HasPrefix(host, "[")
	switch {
	case strings.LastIndexByte(host, '[') > 0:
		return "", errors.New("invalid IP-literal")
	case bracketed:
		if end = strings.LastIndexByte(host, ']') + 1; end == 0 {
			return "", errors.New("missing ']' in host")
		}
	case end < 0:
		end = len(host)
	case scheme == "http" || scheme == "https": // Databases list several hosts in one URL; the web does not.
		end = strings.IndexByte(host, ':')
	}
	if port := host[end:]; !isPort(port) {
		return "", errors.New("invalid port " + strconv.Quote(port) + " after host")
	}
	plain, err := unescapeHost(host)
	if err != nil || !bracketed {
		return plain, err
	}
	if address, err := netip.ParseAddr(plain[1:strings.LastIndexByte(plain, ']')]); err != nil {
		return "", errors.New("invalid host: " + err.Error())
	} else if address.Is4() {
		return "", errors.New("invalid IP-literal")
	}
	return plain, nil
}

// unescapeHost accepts escapes only for bytes beyond ASCII, and in an IPv6 zone; see RFC 6874.
func unescapeHost(host string) (string, error) {
	inZone := false
	for i := range len(host) {
		if c := host[i]; c != '%' {
			if c < 0x80 && !inHost.allows(c) {
				return "", InvalidHostError(host[i : i+1])
			}
		} else if c, err := escapeAt(host[i:]); err != nil {
			return "", err
		} else if c == '%' {
			inZone = host[0] == '['
		} else if inZone && c != ' ' && !inHost.allows(c) || !inZone && c < 0x80 {
			return "", EscapeError(host[i : i+3])
		}
	}
	return PathUnescape(host)
}
