package template

import (
	"fmt"
	"internal/templatesink"
	"slices"
	"strings"
)

// An address is a URL. Values do not move it on, so each of several at its start has its scheme checked.
type address struct{ started, inQuery bool }

func (a *address) advance(text string) (int, string) {
	a.started = a.started || strings.Trim(text, spaces) != ""
	a.inQuery = a.inQuery || strings.ContainsAny(text, "?#")
	return len(text), text
}

func (a *address) escape(v templatesink.Value) (string, ErrorCode) {
	_, trusted := v.Data.(URL)
	return escapeURL(a.checked(v.Data), a.inQuery && !trusted && v.Builtin != "urlquery"), OK
}

func (a *address) checked(data any) string {
	text := textOf(data)
	if _, trusted := data.(URL); trusted || a.started || hasSafeScheme(text) {
		return text
	}
	return "#" + refused
}

func hasSafeScheme(url string) bool {
	scheme, _, found := strings.Cut(url, ":")
	return !found || strings.Contains(scheme, "/") || slices.Contains([]string{"http", "https", "mailto"}, strings.ToLower(scheme))
}

func isHex(c byte) bool { return strings.IndexByte(digits+"abcdefABCDEF", c) >= 0 }

// escapeURL keeps the URL's punctuation and escapes, unless text is to be one component of it.
func escapeURL(text string, component bool) string {
	var out []byte
	for i, c := range []byte(text) {
		isEscape := c == '%' && i+2 < len(text) && isHex(text[i+1]) && isHex(text[i+2])
		isPunctuation := isEscape || strings.IndexByte("!#$&*+,/:;=?@[]", c) >= 0
		if isAlphanumeric(c) || strings.IndexByte("-._~", c) >= 0 || isPunctuation && !component {
			out = append(out, c)
		} else {
			out = fmt.Appendf(out, "%%%02x", c)
		}
	}
	return string(out)
}

// A sourceSet lists images, each as a URL and a size.
type sourceSet struct{}

func (sourceSet) advance(text string) (int, string) { return len(text), text }

func (sourceSet) escape(v templatesink.Value) (string, ErrorCode) {
	switch trusted := v.Data.(type) {
	case Srcset:
		return string(trusted), OK
	case URL:
		return strings.ReplaceAll(escapeURL(string(trusted), false), ",", "%2c"), OK
	}
	images := strings.Split(textOf(v.Data), ",")
	for i, image := range images {
		start := len(image) - len(strings.TrimLeft(image, spaces))
		end := start + span(image[start:], spaces)
		images[i] = image[:start] + escapeURL(image[start:end], false) + image[end:]
		if !hasSafeScheme(image[start:end]) || strings.Trim(strings.ToLower(image[end:]), spaces+lowerCase+digits) != "" {
			images[i] = "#" + refused
		}
	}
	return strings.Join(images, ","), OK
}

// A refresh is the content of a meta element, which is plain text until "url=".
type refresh struct{ target *address }

func (r *refresh) advance(text string) (int, string) {
	if r.target != nil {
		return r.target.advance(text)
	}
	size := min(span(text, "=")+1, len(text))
	if strings.HasSuffix(strings.ToLower(strings.Join(strings.Fields(text[:size]), "")), "url=") {
		r.target = new(address)
	}
	return size, text[:size]
}

func (r *refresh) escape(v templatesink.Value) (string, ErrorCode) {
	if r.target != nil {
		return r.target.checked(v.Data), OK
	}
	return textOf(v.Data), OK
}
