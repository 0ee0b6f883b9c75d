package textproto

import (
	"bufio"
	"bytes"
	"fmt"
	"internal/fields"
	"io"
	"math"
	"strconv"
	"strings"
)

// An Error is a reply whose code was not the one expected.
type Error struct {
	Code int
	Msg  string
}

// Error returns the code and the message.
func (e *Error) Error() string { return fmt.Sprintf("%03d %s", e.Code, e.Msg) }

// A ProtocolError reports input of the wrong form.
type ProtocolError string

// Error returns the message.
func (p ProtocolError) Error() string { return string(p) }

// A Reader reads lines, replies and headers. It sets no limit on their size.
type Reader struct {
	R   *bufio.Reader
	dot *dotReader
}

// NewReader returns a Reader on r.
func NewReader(r *bufio.Reader) *Reader { return &Reader{R: r} }

// skipDotted discards what is left of the last DotReader.
func (r *Reader) skipDotted() {
	if r.dot != nil {
		io.Copy(io.Discard, r.dot)
		r.dot = nil
	}
}

// ReadLineBytes reads a line, without its LF or CRLF.
func (r *Reader) ReadLineBytes() ([]byte, error) {
	r.skipDotted()
	line, err := r.R.ReadBytes('\n')
	if len(line) == 0 {
		return nil, err
	} else if err != nil {
		return line, nil
	}
	return bytes.TrimSuffix(line[:len(line)-1], []byte("\r")), nil
}

// ReadLine is ReadLineBytes for a string.
func (r *Reader) ReadLine() (string, error) {
	line, err := r.ReadLineBytes()
	return string(line), err
}

// ReadContinuedLine reads a line and the indented ones after it, joined by single spaces.
func (r *Reader) ReadContinuedLine() (string, error) {
	line, err := r.ReadLine()
	if line == "" {
		return "", err
	}
	for lines := []string{fields.Trim(line)}; ; lines = append(lines, fields.Trim(line)) {
		if next, _ := r.R.Peek(1); string(next) != " " && string(next) != "\t" {
			return strings.Join(lines, " "), nil
		}
		line, _ = r.ReadLine()
	}
}

// ReadContinuedLineBytes is ReadContinuedLine for bytes.
func (r *Reader) ReadContinuedLineBytes() ([]byte, error) {
	line, err := r.ReadContinuedLine()
	if err != nil {
		return nil, err
	}
	return []byte(line), nil
}

// ReadMIMEHeader reads "Name: value" lines up to an empty one.
func (r *Reader) ReadMIMEHeader() (MIMEHeader, error) {
	r.skipDotted()
	return fields.Read(r.R, math.MaxInt)
}

// A reply is a line such as "250 done", or "250-first" if more follow.
type reply struct {
	code    int
	more    bool
	message string
}

func parseReply(line string) (reply, error) {
	if len(line) < 4 || line[3] != ' ' && line[3] != '-' {
		return reply{}, ProtocolError("short response: " + line)
	}
	code, err := strconv.Atoi(line[:3])
	if err != nil || code < 100 {
		return reply{}, ProtocolError("invalid response code: " + line)
	}
	return reply{code, line[3] == '-', line[4:]}, nil
}

func (r *Reader) readReply() (reply, error) {
	line, err := r.ReadLine()
	if err != nil {
		return reply{}, err
	}
	return parseReply(line)
}

func (r reply) expect(prefix int) (code int, message string, err error) {
	if 0 < prefix && prefix < 1000 && !strings.HasPrefix(strconv.Itoa(r.code), strconv.Itoa(prefix)) {
		err = &Error{r.code, r.message}
	}
	return r.code, r.message, err
}

// ReadCodeLine reads a reply of one line. Unless expectCode is zero, the code must start with its digits.
func (r *Reader) ReadCodeLine(expectCode int) (code int, message string, err error) {
	only, err := r.readReply()
	if err != nil {
		return 0, "", err
	}
	if code, message, err = only.expect(expectCode); err == nil && only.more {
		err = ProtocolError("unexpected multi-line response: " + message)
	}
	return code, message, err
}

// ReadResponse is like ReadCodeLine, for a reply of any number of lines.
func (r *Reader) ReadResponse(expectCode int) (code int, message string, err error) {
	whole, err := r.readReply()
	lines := []string{whole.message}
	for err == nil && whole.more {
		var line string
		line, err = r.ReadLine()
		if next, _ := parseReply(line); next.code == whole.code {
			line, whole.more = next.message, next.more
		}
		lines = append(lines, line)
	}
	if err != nil {
		return 0, "", err
	}
	whole.message = strings.Join(lines, "\n")
	return whole.expect(expectCode)
}

// DotReader reads the lines up to one that is just a dot. It drops a dot that starts a line, and turns
// CRLF into LF. It is valid until r is next used.
func (r *Reader) DotReader() io.Reader {
	r.skipDotted()
	r.dot = &dotReader{lines: Reader{R: r.R}}
	return r.dot
}

type dotReader struct {
	lines  Reader
	unread []byte
	err    error
}

func (d *dotReader) Read(p []byte) (int, error) {
	if len(d.unread) == 0 && d.err == nil {
		switch line, err := d.lines.ReadLineBytes(); {
		case err == io.EOF:
			d.err = io.ErrUnexpectedEOF
		case err != nil:
			d.err = err
		case string(line) == ".":
			d.err = io.EOF
		default:
			d.unread = append(bytes.TrimPrefix(line, []byte(".")), '\n')
		}
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, d.err
}

// ReadDotBytes returns all that a DotReader would.
func (r *Reader) ReadDotBytes() ([]byte, error) { return io.ReadAll(r.DotReader()) }

// ReadDotLines is ReadDotBytes, split into lines.
func (r *Reader) ReadDotLines() (lines []string, err error) {
	text, err := r.ReadDotBytes()
	for line := range strings.Lines(string(text)) {
		lines = append(lines, line[:len(line)-1])
	}
	return lines, err
}
