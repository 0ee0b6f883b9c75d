// Package fields reads the blocks of "Name: value" lines that start HTTP and MIME messages.
package fields

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// tokenBytes has a bit for each character of a token in RFC 9110: letters, digits and !#$%&'*+-.^_`|~.
var tokenBytes = [4]uint64{0x03ff6cfa00000000, 0x57ffffffc7fffffe}

// IsTokenByte reports whether c may be part of a token.
func IsTokenByte(c byte) bool { return tokenBytes[c>>6]>>(c&63)&1 != 0 }

// CutToken splits s after its leading token, which may be empty.
func CutToken(s string) (token, rest string) {
	n := 0
	for n < len(s) && IsTokenByte(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// IsToken reports whether s can be the name of a field or a method.
func IsToken(s string) bool {
	token, rest := CutToken(s)
	return token != "" && rest == ""
}

// IsValue reports whether s has no control character but tabs.
func IsValue(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' && c != '\t' || c == 0x7f {
			return false
		}
	}
	return true
}

// Trim removes the spaces and tabs around s.
func Trim(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	return s
}

// Canonical capitalises a name as in "Content-Type". It leaves anything but a token as it is.
func Canonical(name string) string {
	miscased := byte('a') // the first letter of the case that would be wrong here
	for i := range len(name) {
		if name[i]-miscased < 26 {
			return recase(name)
		}
		if miscased = 'A'; name[i] == '-' {
			miscased = 'a'
		}
	}
	return name
}

func recase(name string) string {
	if !IsToken(name) {
		return name
	}
	text := append(make([]byte, 0, 64), name...)
	for i, c := range text {
		if c|0x20-'a' >= 26 {
			continue
		} else if text[i] |= 0x20; i == 0 || text[i-1] == '-' {
			text[i] &^= 0x20
		}
	}
	return string(text)
}

// ErrTooLong means that a block passed its limit.
var ErrTooLong = errors.New("header too long")

// Buffered returns the size of the block at the front of r's buffer, or zero if it is not all there.
func Buffered(r *bufio.Reader) int {
	data, _ := r.Peek(r.Buffered())
	for size := 0; ; {
		length := bytes.IndexByte(data[size:], '\n')
		if length < 0 {
			return 0
		} else if size += length + 1; length == 0 || length == 1 && data[size-2] == '\r' {
			return size
		}
	}
}

// ReadBlock reads lines up to and including an empty one, as one string that all the fields can share.
// If the input ends first it returns what there was, with the error. Before it waits for more than the
// first line, it shows that line to vet, if that is not nil, so that another protocol is refused at once.
func ReadBlock(r *bufio.Reader, limit int, vet func(line string) error) (string, error) {
	if size := Buffered(r); 0 < size && size <= limit {
		data, _ := r.Peek(size)
		block := string(data)
		r.Discard(size)
		return block, nil
	}
	var block []byte
	for lineStart := 0; ; {
		piece, err := r.ReadSlice('\n')
		switch block = append(block, piece...); {
		case len(block) > limit:
			return "", ErrTooLong
		case err == bufio.ErrBufferFull:
		case err != nil || string(block[lineStart:]) == "\r\n" || string(block[lineStart:]) == "\n":
			return string(block), err
		case lineStart == 0 && vet != nil:
			line, _ := CutLine(string(block))
			if err := vet(line); err != nil {
				return "", err
			}
			fallthrough
		default:
			lineStart = len(block)
		}
	}
}

// CutLine splits text after its first line, and drops that line's LF or CRLF.
func CutLine(text string) (line, rest string) {
	end := strings.IndexByte(text, '\n')
	if end < 0 {
		return text, ""
	}
	return strings.TrimSuffix(text[:end], "\r"), text[end+1:]
}

// CutField takes one field from a block, joining any lines that continue it. At the empty line, the
// name is "".
func CutField(block string) (name, value, rest string, err error) {
	line, rest := CutLine(block)
	if line == "" {
		return "", "", "", nil
	}
	name, value = CutToken(line)
	if name == "" || value == "" || value[0] != ':' {
		return "", "", "", malformed(line)
	}
	if value = Trim(value[1:]); isContinuation(rest) {
		joined := []byte(value)
		for isContinuation(rest) {
			line, rest = CutLine(rest)
			joined = append(append(joined, ' '), Trim(line)...)
		}
		value = Trim(string(joined))
	}
	if !IsValue(value) {
		return "", "", "", malformed(line)
	}
	return Canonical(name), value, rest, nil
}

func isContinuation(text string) bool { return text != "" && (text[0] == ' ' || text[0] == '\t') }

func malformed(line string) error {
	return errors.New("malformed MIME header line: " + strconv.Quote(line[:min(len(line), 80)]))
}

// Read reads a block of fields. If the input ends first it returns what there was, with io.EOF.
func Read(r *bufio.Reader, limit int) (map[string][]string, error) {
	block, readErr := ReadBlock(r, limit, nil)
	all := map[string][]string{}
	if readErr != nil && readErr != io.EOF {
		return all, readErr
	}
	for {
		name, value, rest, err := CutField(block)
		if err != nil {
			return all, err
		} else if name == "" {
			return all, readErr
		}
		all[name], block = append(all[name], value), rest
	}
}
