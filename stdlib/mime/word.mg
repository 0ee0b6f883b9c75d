package mime

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"
)

// A WordEncoder writes text as the encoded words of RFC 2047.
type WordEncoder byte

// The two encodings: base 64, and one that leaves most ASCII readable.
const (
	BEncoding = WordEncoder('b')
	QEncoding = WordEncoder('q')
)

// Encode returns s, which is in the given character set, as encoded words, unless it is plain ASCII.
func (e WordEncoder) Encode(charset, s string) string {
	if !needsEncoding(s) {
		return s
	}
	const room = 75 - len("=?utf-8?q??=")
	var words []string
	for s != "" {
		size := len(s)
		if strings.EqualFold(charset, "utf-8") { // Only then do we know where a word may be split.
			for size = 0; size < len(s); {
				_, next := utf8.DecodeRuneInString(s[size:])
				if len(e.encode(s[:size+next])) > room {
					break
				}
				size += next
			}
		}
		words, s = append(words, "=?"+charset+"?"+string(rune(e))+"?"+e.encode(s[:size])+"?="), s[size:]
	}
	return strings.Join(words, " ")
}

func (e WordEncoder) encode(s string) string {
	if e == BEncoding {
		return base64.StdEncoding.EncodeToString([]byte(s))
	}
	var text []byte
	for _, c := range []byte(s) {
		switch {
		case c == ' ':
			text = append(text, '_')
		case c < ' ' || c > '~' || c == '=' || c == '?' || c == '_':
			text = fmt.Appendf(text, "=%02X", c)
		default:
			text = append(text, c)
		}
	}
	return string(text)
}

// A WordDecoder reads encoded words. It knows UTF-8, ISO-8859-1 and US-ASCII.
type WordDecoder struct {
	// CharsetReader, if set, converts any other character set, named in lower case, to UTF-8.
	CharsetReader func(charset string, input io.Reader) (io.Reader, error)
}

// cutWord reads the encoded word at the start of s, and reports whether there is one.
func cutWord(s string) (charset string, content []byte, rest string, ok bool) {
	parts := strings.SplitN(s, "?", 5)
	if len(parts) < 5 || parts[0] != "=" || parts[1] == "" || !strings.HasPrefix(parts[4], "=") {
		return "", nil, s, false
	}
	err := errInvalidWord
	switch parts[2] {
	case "b", "B":
		content, err = base64.StdEncoding.DecodeString(parts[3])
	case "q", "Q":
		var text string
		text, err = url.PathUnescape(strings.NewReplacer("%", "%25", "=", "%", "_", " ").Replace(parts[3]))
		content = []byte(text)
	}
	return parts[1], content, parts[4][1:], err == nil
}

var errInvalidWord = errors.New("mime: invalid RFC 2047 encoded-word")

// Decode reads one encoded word.
func (d *WordDecoder) Decode(word string) (string, error) {
	charset, content, rest, ok := cutWord(word)
	if !ok || rest != "" {
		return "", errInvalidWord
	}
	return d.convert(charset, content)
}

// DecodeHeader decodes each encoded word in a header's value, and drops the space between two of them.
func (d *WordDecoder) DecodeHeader(header string) (string, error) {
	var decoded strings.Builder
	for afterWord := false; ; {
		start := strings.Index(header, "=?")
		if start < 0 {
			return decoded.String() + header, nil
		}
		charset, content, rest, ok := cutWord(header[start:])
		if !ok {
			start, rest = start+2, header[start+2:]
		}
		if !afterWord || strings.TrimSpace(header[:start]) != "" {
			decoded.WriteString(header[:start])
		}
		if header, afterWord = rest, ok; ok {
			text, err := d.convert(charset, content)
			if err != nil {
				return "", err
			}
			decoded.WriteString(text)
		}
	}
}

func (d *WordDecoder) convert(charset string, content []byte) (string, error) {
	switch name := strings.ToLower(charset); {
	case name == "utf-8":
		return string(content), nil
	case name == "iso-8859-1" || name == "us-ascii":
		runes := make([]rune, len(content))
		for i, c := range content {
			if runes[i] = rune(c); c >= utf8.RuneSelf && name == "us-ascii" {
				runes[i] = utf8.RuneError
			}
		}
		return string(runes), nil
	case d.CharsetReader == nil:
		return "", fmt.Errorf("mime: unhandled charset %q", charset)
	}
	r, err := d.CharsetReader(strings.ToLower(charset), bytes.NewReader(content))
	if err == nil {
		content, err = io.ReadAll(r)
	}
	if err != nil {
		return "", err
	}
	return string(content), nil
}
