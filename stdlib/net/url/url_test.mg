package url_test

import (
	"fmt"
	"net/url"
	"testing"
)

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestParts(t *testing.T) {
	for text, want := range map[string]string{
		"http://u%40:p@h:80/a%2Fb%20c?q=1#f%20": "http||u@|h|80|/a/b c|q=1|f ",
		"//[fe80::1%25en0]:1":                   "|||fe80::1%en0|1|||",
		"mailto:a@b?s":                          "mailto|a@b|||||s|",
		"file:/x?":                              "file|||||/x||",
		"./a:b":                                 "|||||./a:b||",
	} {
		u, err := url.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, u, text)
		expect(t, fmt.Sprintf("%s|%s|%s|%s|%s|%s|%s|%s", u.Scheme, u.Opaque, u.User.Username(), u.Hostname(), u.Port(), u.Path, u.RawQuery, u.Fragment), want)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		":x": "missing protocol scheme", "/%zz": `invalid URL escape "%zz"`, "http://a b": `invalid character " " in host name`,
		"http://h:x": `invalid port ":x" after host`, "http://[::1": "missing ']' in host",
		"/\r\n": "net/url: invalid control character in URL", "1:2": "first path segment in URL cannot contain colon",
	} {
		_, err := url.Parse(text)
		expect(t, err, fmt.Sprintf("parse %q: %s", text, want))
	}
}

// The base and the cases are from section 5.4 of RFC 3986.
func TestResolve(t *testing.T) {
	base, _ := url.Parse("http://a/b/c/d;p?q")
	for reference, want := range map[string]string{
		"g:h": "g:h", "g/": "http://a/b/c/g/", "//g": "http://g", "?y": "http://a/b/c/d;p?y", "#s": "http://a/b/c/d;p?q#s",
		"": "http://a/b/c/d;p?q", "..": "http://a/b/", "../../../g": "http://a/g", "g;x=1/../y": "http://a/b/c/y",
	} {
		resolved, _ := base.Parse(reference)
		expect(t, resolved, want)
	}
	expect(t, base.JoinPath("..", "e f/"), "http://a/b/c/e%20f/?q")
}

func TestValues(t *testing.T) {
	values, err := url.ParseQuery("b=1+2&a=%26&b&&c=%&d;e")
	expect(t, values.Encode(), "a=%26&b=1+2&b=")
	expect(t, err, "invalid semicolon separator in query")
	expect(t, url.PathEscape("a/b c+é"), "a%2Fb%20c+%C3%A9")
}
