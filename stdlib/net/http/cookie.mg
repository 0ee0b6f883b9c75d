package http

import (
	"errors"
	"fmt"
	"internal/fields"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// A Cookie is one from the field Cookie or Set-Cookie; see RFC 6265.
type Cookie struct {
	Name   string
	Value  string
	Quoted bool // The value was written in double quotes.

	Path       string
	Domain     string
	Expires    time.Time
	RawExpires string

	MaxAge      int // In seconds. Zero means no such attribute; negative means delete now.
	Secure      bool
	HttpOnly    bool
	SameSite    SameSite
	Partitioned bool
	Raw         string
	Unparsed    []string
}

// SameSite tells a browser whether to send a cookie with requests that another site started.
type SameSite int

// The modes of SameSite.
const (
	SameSiteDefaultMode SameSite = iota + 1
	SameSiteLaxMode
	SameSiteStrictMode
	SameSiteNoneMode
)

var sameSiteNames = [...]string{SameSiteLaxMode: "Lax", SameSiteStrictMode: "Strict", SameSiteNoneMode: "None"}

// A CookieJar keeps a client's cookies. It must be safe for concurrent use.
type CookieJar interface {
	SetCookies(u *url.URL, cookies []*Cookie)
	Cookies(u *url.URL) []*Cookie
}

func isBadInPath(c rune) bool  { return c < ' ' || c > '~' || c == ';' }
func isBadInValue(c rune) bool { return isBadInPath(c) || c == '"' || c == '\\' }

func without(s string, isBad func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(s, isBad), "")
}

func isCookieDomain(domain string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
	for _, label := range strings.Split(strings.TrimSuffix(strings.TrimPrefix(domain, "."), "."), ".") {
		if label == "" || len(label) > 63 || strings.Trim(label, allowed) != "" || strings.Trim(label, "-") != label {
			return false
		}
	}
	return len(domain) <= 255
}

// pair writes "name=value", without the characters that would break out of either.
func (c *Cookie) pair() string {
	name, value := without(c.Name, isBadInValue), without(c.Value, isBadInValue)
	if c.Quoted || strings.ContainsAny(value, " ,") {
		return name + `="` + value + `"`
	}
	return name + "=" + value
}

const earliestCookieYear = 1601

// String writes the cookie for Set-Cookie, leaving out what is not valid. With a bad name it returns "".
func (c *Cookie) String() string {
	if c == nil || !fields.IsToken(c.Name) {
		return ""
	}
	text := c.pair()
	add := func(present bool, attribute string) {
		if present {
			text += "; " + attribute
		}
	}
	add(c.Path != "", "Path="+without(c.Path, isBadInPath))
	add(isCookieDomain(c.Domain), "Domain="+strings.TrimPrefix(c.Domain, "."))
	add(c.Expires.Year() >= earliestCookieYear, "Expires="+c.Expires.UTC().Format(TimeFormat))
	add(c.MaxAge != 0, "Max-Age="+strconv.Itoa(max(c.MaxAge, 0)))
	add(c.HttpOnly, "HttpOnly")
	add(c.Secure, "Secure")
	if SameSiteLaxMode <= c.SameSite && c.SameSite <= SameSiteNoneMode {
		add(true, "SameSite="+sameSiteNames[c.SameSite])
	}
	add(c.Partitioned, "Partitioned")
	return text
}

// Valid returns what is wrong with the cookie, if anything.
func (c *Cookie) Valid() error {
	switch {
	case c == nil:
		return errors.New("http: nil Cookie")
	case !fields.IsToken(c.Name):
		return errors.New("http: invalid Cookie.Name")
	case !c.Expires.IsZero() && c.Expires.Year() < earliestCookieYear:
		return errors.New("http: invalid Cookie.Expires")
	case strings.ContainsFunc(c.Value, isBadInValue):
		return fmt.Errorf("http: invalid byte %q in Cookie.Value", c.Value[strings.IndexFunc(c.Value, isBadInValue)])
	case strings.ContainsFunc(c.Path, isBadInPath):
		return fmt.Errorf("http: invalid byte %q in Cookie.Path", c.Path[strings.IndexFunc(c.Path, isBadInPath)])
	case c.Domain != "" && !isCookieDomain(c.Domain):
		return errors.New("http: invalid Cookie.Domain")
	case c.Partitioned && !c.Secure:
		return errors.New("http: partitioned cookies must be set with Secure")
	}
	return nil
}

func parseCookiePair(pair string) (*Cookie, error) {
	name, value, found := strings.Cut(fields.Trim(pair), "=")
	c := &Cookie{Name: fields.Trim(name), Value: value}
	if c.Quoted = len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"'; c.Quoted {
		c.Value = value[1 : len(value)-1]
	}
	switch {
	case !found:
		return nil, errors.New("http: '=' not found in cookie")
	case !fields.IsToken(c.Name):
		return nil, errors.New("http: invalid cookie name")
	case strings.ContainsFunc(c.Value, isBadInValue):
		return nil, errors.New("http: invalid cookie value")
	}
	return c, nil
}

var errBlankCookie = errors.New("http: blank cookie")

const mostCookies = 3000

// ParseCookie reads the value of the field Cookie.
func ParseCookie(line string) (cookies []*Cookie, err error) {
	if fields.Trim(line) == "" {
		return nil, errBlankCookie
	} else if strings.Count(line, ";") >= mostCookies {
		return nil, errors.New("http: number of cookies exceeded limit")
	}
	for _, pair := range strings.Split(line, ";") {
		c, err := parseCookiePair(pair)
		if err != nil {
			return nil, err
		}
		cookies = append(cookies, c)
	}
	return cookies, nil
}

// ParseSetCookie reads the value of the field Set-Cookie.
func ParseSetCookie(line string) (*Cookie, error) {
	if fields.Trim(line) == "" {
		return nil, errBlankCookie
	}
	parts := strings.Split(line, ";")
	c, err := parseCookiePair(parts[0])
	if err != nil {
		return nil, err
	}
	c.Raw = line
	for _, part := range parts[1:] {
		part = fields.Trim(part)
		name, value, _ := strings.Cut(part, "=")
		if part != "" && (strings.ContainsFunc(value, isBadInValue) || !c.setAttribute(strings.ToLower(name), value)) {
			c.Unparsed = append(c.Unparsed, part)
		}
	}
	return c, nil
}

func (c *Cookie) setAttribute(name, value string) (understood bool) {
	switch name {
	case "path":
		c.Path = value
	case "domain":
		c.Domain = value
	case "secure":
		c.Secure = true
	case "httponly":
		c.HttpOnly = true
	case "partitioned":
		c.Partitioned = true
	case "samesite":
		for c.SameSite = SameSiteNoneMode; c.SameSite > SameSiteDefaultMode && !isWord(value, sameSiteNames[c.SameSite]); {
			c.SameSite--
		}
	case "max-age":
		seconds, err := strconv.Atoi(value)
		if err != nil || seconds != 0 && value[0] == '0' {
			return false
		} else if c.MaxAge = seconds; seconds <= 0 {
			c.MaxAge = -1
		}
	case "expires":
		expires, err := time.Parse(time.RFC1123, strings.Replace(value, "-", " ", 2))
		c.RawExpires, c.Expires = value, expires.UTC()
		return err == nil
	default:
		return false
	}
	return true
}

// SetCookie adds a cookie to a response, unless its name is not valid.
func SetCookie(w ResponseWriter, cookie *Cookie) {
	if text := cookie.String(); text != "" {
		w.Header().Add("Set-Cookie", text)
	}
}

// Cookies returns the well-formed cookies that the response sets.
func (r *Response) Cookies() []*Cookie {
	cookies := []*Cookie{}
	for _, line := range r.Header["Set-Cookie"] {
		if c, err := ParseSetCookie(line); err == nil && len(cookies) < mostCookies {
			cookies = append(cookies, c)
		}
	}
	return cookies
}

// Cookies returns the request's well-formed cookies.
func (r *Request) Cookies() []*Cookie {
	cookies, line := []*Cookie{}, strings.Join(r.Header["Cookie"], ";")
	if strings.Count(line, ";") >= mostCookies {
		return cookies
	}
	for _, pair := range strings.Split(line, ";") {
		if !strings.Contains(pair, "=") {
			pair += "="
		}
		if c, err := parseCookiePair(pair); err == nil {
			cookies = append(cookies, c)
		}
	}
	return cookies
}

// CookiesNamed returns the request's cookies that have a name.
func (r *Request) CookiesNamed(name string) []*Cookie {
	named := []*Cookie{}
	for _, c := range r.Cookies() {
		if c.Name == name {
			named = append(named, c)
		}
	}
	return named
}

// Cookie returns the first cookie that has a name, or ErrNoCookie.
func (r *Request) Cookie(name string) (*Cookie, error) {
	if named := r.CookiesNamed(name); len(named) > 0 {
		return named[0], nil
	}
	return nil, ErrNoCookie
}

// AddCookie adds a cookie's name and value to the request.
func (r *Request) AddCookie(c *Cookie) {
	r.Header.Set("Cookie", strings.TrimPrefix(r.Header.Get("Cookie")+"; "+c.pair(), "; "))
}
