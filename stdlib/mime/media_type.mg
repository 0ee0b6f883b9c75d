// Package mime handles media types, and the encoded words of mail headers.
package mime

import (
	"errors"
	"fmt"
	"internal/fields"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// ErrInvalidMediaParameter means that a media type was read, but its parameters were malformed.
var ErrInvalidMediaParameter = errors.New("mime: invalid media parameter")

func checkType(mediaType string) error {
	major, rest := fields.CutToken(mediaType)
	minor, after := fields.CutToken(strings.TrimPrefix(rest, "/"))
	switch {
	case major == "":
		return errors.New("mime: no media type")
	case rest == "":
		return nil
	case rest[0] != '/':
		return errors.New("mime: expected slash after first token")
	case minor == "":
		return errors.New("mime: expected token after slash")
	case after != "":
		return errors.New("mime: unexpected content after media subtype")
	}
	return nil
}

// ParseMediaType reads the value of Content-Type or Content-Disposition. The type and the names of the
// parameters come back in lower case.
func ParseMediaType(v string) (mediatype string, params map[string]string, err error) {
	head, _, _ := strings.Cut(v, ";")
	mediatype = strings.ToLower(strings.TrimSpace(head))
	if err := checkType(mediatype); err != nil {
		return "", nil, err
	}
	params = map[string]string{}
	for rest := strings.TrimSpace(v[len(head):]); rest != "" && rest != ";"; rest = strings.TrimSpace(rest) {
		var name, value string
		if name, value, rest = cutParameter(rest); name == "" {
			return mediatype, nil, ErrInvalidMediaParameter
		} else if old, found := params[name]; found && old != value {
			return "", nil, errors.New("mime: duplicate parameter name")
		}
		params[name] = value
	}
	return mediatype, joinExtended(params), nil
}

// cutParameter reads "; name=value". The name is "" if that is malformed.
func cutParameter(s string) (name, value, rest string) {
	s, separated := strings.CutPrefix(s, ";")
	name, s = fields.CutToken(strings.TrimSpace(s))
	s, assigned := strings.CutPrefix(strings.TrimSpace(s), "=")
	if s = strings.TrimSpace(s); !separated || !assigned {
		return "", "", ""
	} else if value, rest = fields.CutToken(s); value != "" {
		return strings.ToLower(name), value, rest
	}
	var unquoted []byte
	for i := 1; i < len(s) && s[0] == '"' && s[i] != '\r' && s[i] != '\n'; i++ {
		if s[i] == '"' {
			return strings.ToLower(name), string(unquoted), s[i+1:]
		}
		// Some browsers send Windows paths unescaped, so a backslash escapes only what needs it.
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte(`()<>@,;:\"/[]?=`, s[i+1]) >= 0 {
			i++
		}
		unquoted = append(unquoted, s[i])
	}
	return "", "", ""
}

// joinExtended resolves the forms of RFC 2231: name*=utf-8'en'text, and name*0, name*1* and so on.
func joinExtended(raw map[string]string) map[string]string {
	params := map[string]string{}
	for name, value := range raw {
		if !strings.Contains(name, "*") {
			params[name] = value
		}
	}
	for name, value := range raw {
		switch base, suffix, extended := strings.Cut(name, "*"); {
		case extended && suffix == "":
			if text, ok := decodeExtended(value); ok {
				params[base] = text
			}
		case suffix == "0" || suffix == "0*":
			params[base] = joinPieces(raw, base)
		}
	}
	return params
}

func joinPieces(raw map[string]string, base string) string {
	var joined strings.Builder
	for n := 0; ; n++ {
		name := base + "*" + strconv.Itoa(n)
		piece, found := raw[name]
		if !found {
			if piece, found = raw[name+"*"]; !found {
				return joined.String()
			} else if n == 0 {
				piece, _ = decodeExtended(piece)
			} else {
				piece, _ = url.PathUnescape(piece)
			}
		}
		joined.WriteString(piece)
	}
}

func decodeExtended(value string) (text string, ok bool) {
	parts := strings.SplitN(value, "'", 3)
	if len(parts) < 3 || !strings.EqualFold(parts[0], "utf-8") && !strings.EqualFold(parts[0], "us-ascii") {
		return "", false
	}
	text, err := url.PathUnescape(parts[2])
	return text, err == nil
}

// FormatMediaType is the inverse of ParseMediaType. It returns "" if the type or a name is malformed.
func FormatMediaType(t string, param map[string]string) string {
	if checkType(t) != nil {
		return ""
	}
	names := make([]string, 0, len(param))
	for name := range param {
		names = append(names, name)
	}
	slices.Sort(names)
	text := strings.ToLower(t)
	for _, name := range names {
		if !fields.IsToken(name) {
			return ""
		}
		text += "; " + strings.ToLower(name) + formatValue(param[name])
	}
	return text
}

func needsEncoding(s string) bool {
	return strings.ContainsFunc(s, func(c rune) bool { return c < ' ' && c != '\t' || c > '~' })
}

func formatValue(value string) string {
	if fields.IsToken(value) {
		return "=" + value
	} else if !needsEncoding(value) {
		return `="` + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`) + `"`
	}
	text := []byte("*=utf-8''")
	for _, c := range []byte(value) {
		if fields.IsTokenByte(c) && c != '*' && c != '\'' && c != '%' {
			text = append(text, c)
		} else {
			text = fmt.Appendf(text, "%%%02X", c)
		}
	}
	return string(text)
}
