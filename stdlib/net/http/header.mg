// Package http is a server and a client for HTTP/1.1, as RFC 9110 and RFC 9112 define it. It has no
// TLS, and so no https.
package http

import (
	"internal/fields"
	"io"
	"net/textproto"
	"slices"
	"strings"
	"time"
)

// A Header maps canonical names to their values.
type Header map[string][]string

// CanonicalHeaderKey capitalises a name as in "Content-Type", unless it holds a space or the like.
func CanonicalHeaderKey(s string) string { return fields.Canonical(s) }

// Add gives a field one more value.
func (h Header) Add(key, value string) { textproto.MIMEHeader(h).Add(key, value) }

// Set gives a field just one value.
func (h Header) Set(key, value string) { textproto.MIMEHeader(h).Set(key, value) }

// Get returns a field's first value, or "".
func (h Header) Get(key string) string { return textproto.MIMEHeader(h).Get(key) }

// Values returns a field's values, not a copy of them.
func (h Header) Values(key string) []string { return textproto.MIMEHeader(h).Values(key) }

// Del removes a field.
func (h Header) Del(key string) { textproto.MIMEHeader(h).Del(key) }

func (h Header) has(name string) bool {
	_, found := h[name]
	return found
}

// Clone returns a deep copy, or nil if h is nil.
func (h Header) Clone() Header {
	if h == nil {
		return nil
	}
	clone := make(Header, len(h))
	for name, values := range h {
		clone[name] = slices.Clone(values)
	}
	return clone
}

// Write writes the fields as they go on the wire, in order of name.
func (h Header) Write(w io.Writer) error { return h.WriteSubset(w, nil) }

// WriteSubset is like Write, but leaves out the names in exclude.
func (h Header) WriteSubset(w io.Writer, exclude map[string]bool) error {
	_, err := w.Write(h.appendTo(nil, func(name string) bool { return exclude[name] }))
	return err
}

type field struct {
	name   string
	values []string
}

// sorted appends the fields whose names are valid to an empty list, in order.
func (h Header) sorted(list []field) []field {
	for name, values := range h {
		if fields.IsToken(name) {
			list = append(list, field{name, values})
		}
	}
	if len(list) > 1 {
		slices.SortFunc(list, func(a, b field) int { return strings.Compare(a.name, b.name) })
	}
	return list
}

func (h Header) appendTo(b []byte, omit func(name string) bool) []byte {
	for _, f := range h.sorted(make([]field, 0, 8)) {
		if omit == nil || !omit(f.name) {
			b = appendField(b, f.name, f.values...)
		}
	}
	return b
}

// appendField turns line breaks into spaces, so that no value can start another field.
func appendField(b []byte, name string, values ...string) []byte {
	for _, value := range values {
		if !fields.IsValue(value) {
			value = strings.NewReplacer("\r", " ", "\n", " ", "\x00", " ").Replace(value)
		}
		b = append(append(append(append(b, name...), ": "...), fields.Trim(value)...), "\r\n"...)
	}
	return b
}

// listItems returns the items of a field whose values are separated by commas.
func listItems(values ...string) (items []string) {
	for _, value := range values {
		for item := ""; value != ""; {
			if item, value, _ = strings.Cut(value, ","); fields.Trim(item) != "" {
				items = append(items, fields.Trim(item))
			}
		}
	}
	return items
}

// hasItem reports whether such a field lists the word, in any case.
func hasItem(list, word string) bool {
	for item := ""; list != ""; {
		if item, list, _ = strings.Cut(list, ","); isWord(fields.Trim(item), word) {
			return true
		}
	}
	return false
}

// isWord compares with an ASCII word, ignoring case. The lengths rule out letters such as the Kelvin sign.
func isWord(s, word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) }

// TimeFormat is the layout of a time in a header. The time must be in UTC.
const TimeFormat = "Mon, 02 Jan 2006 15:04:05 GMT"

// ParseTime reads a time in any of the three forms that HTTP allows.
func ParseTime(text string) (t time.Time, err error) {
	for _, layout := range [...]string{TimeFormat, time.RFC850, time.ANSIC} {
		if t, err = time.Parse(layout, text); err == nil {
			break
		}
	}
	return t, err
}

// ParseHTTPVersion reads a version such as "HTTP/1.1".
func ParseHTTPVersion(vers string) (major, minor int, ok bool) {
	if len(vers) != len("HTTP/1.1") || vers[:5] != "HTTP/" || vers[6] != '.' || vers[5]-'0' > 9 || vers[7]-'0' > 9 {
		return 0, 0, false
	}
	return int(vers[5] - '0'), int(vers[7] - '0'), true
}
