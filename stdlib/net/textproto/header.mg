// Package textproto helps with protocols made of lines of text, in the style of HTTP and SMTP.
package textproto

import (
	"bytes"
	"internal/fields"
	"strings"
)

// A MIMEHeader maps canonical names to their values.
type MIMEHeader map[string][]string

// CanonicalMIMEHeaderKey capitalises a name as in "Content-Type", unless it holds a space or the like.
func CanonicalMIMEHeaderKey(s string) string { return fields.Canonical(s) }

// Add gives a field one more value.
func (h MIMEHeader) Add(key, value string) {
	key = fields.Canonical(key)
	h[key] = append(h[key], value)
}

// Set gives a field just one value.
func (h MIMEHeader) Set(key, value string) { h[fields.Canonical(key)] = []string{value} }

// Values returns a field's values, not a copy of them.
func (h MIMEHeader) Values(key string) []string { return h[fields.Canonical(key)] }

// Get returns a field's first value, or "".
func (h MIMEHeader) Get(key string) string {
	if values := h.Values(key); len(values) > 0 {
		return values[0]
	}
	return ""
}

// Del removes a field.
func (h MIMEHeader) Del(key string) { delete(h, fields.Canonical(key)) }

// TrimString removes the ASCII space around s.
func TrimString(s string) string { return strings.Trim(s, " \t\r\n") }

// TrimBytes removes the ASCII space around b.
func TrimBytes(b []byte) []byte { return bytes.Trim(b, " \t\r\n") }
