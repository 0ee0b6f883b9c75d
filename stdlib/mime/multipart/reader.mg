// Package multipart reads and writes bodies made of several parts, as RFC 2046 defines them.
package multipart

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"internal/fields"
	"io"
	"mime"
	"net/textproto"
	"path"
)

// ErrMessageTooLarge means that a form has too many parts, or too much outside its files.
var ErrMessageTooLarge = errors.New("multipart: message too large")

const longestHeader = 1 << 20

// A Reader hands out the parts of a body in turn.
type Reader struct {
	input     *bufio.Reader
	marker    []byte // two hyphens and the boundary
	delimiter []byte // the marker after a line break, of the kind that ended the first one's line
	current   *Part  // nil after the last
	started   bool
}

// NewReader reads a body whose Content-Type gave the boundary.
func NewReader(r io.Reader, boundary string) *Reader {
	m := &Reader{input: bufio.NewReaderSize(r, 32<<10+len(boundary)), delimiter: []byte("\n--" + boundary)}
	m.marker = m.delimiter[1:]
	m.current = &Part{reader: m} // Whatever precedes the first delimiter is skipped like a part.
	return m
}

// NextPart skips the rest of the current part and returns the next, or io.EOF.
func (r *Reader) NextPart() (*Part, error) {
	if len(r.marker) == len("--") {
		return nil, errors.New("multipart: boundary is empty")
	} else if r.current == nil {
		return nil, io.EOF
	}
	if _, err := io.Copy(io.Discard, r.current); err == io.ErrUnexpectedEOF && !r.started {
		return nil, fmt.Errorf("multipart: NextPart: %w", io.EOF)
	} else if err != nil {
		return nil, fmt.Errorf("multipart: NextPart: %w", err)
	}
	r.input.ReadSlice('-')
	r.input.Discard(len(r.marker) - 1)
	rest, err := r.input.ReadSlice('\n')
	if !r.started && bytes.HasSuffix(rest, []byte("\r\n")) {
		r.delimiter = append([]byte("\r"), r.delimiter...)
	}
	if r.started = true; string(bytes.TrimSpace(rest)) == "--" && rest[0] == '-' {
		r.current = nil
		return nil, io.EOF
	} else if err != nil {
		return nil, fmt.Errorf("multipart: NextPart: %w", err)
	} else if len(bytes.TrimSpace(rest)) > 0 {
		return nil, fmt.Errorf("multipart: unexpected line in Next(): %q", rest)
	}
	return r.startPart()
}

func (r *Reader) startPart() (*Part, error) {
	header, err := fields.Read(r.input, longestHeader)
	switch err {
	case nil:
		r.current = &Part{Header: header, reader: r}
		return r.current, nil
	case io.EOF:
		err = io.ErrUnexpectedEOF
	case fields.ErrTooLong:
		err = ErrMessageTooLarge
	}
	return nil, err
}

// NextRawPart is NextPart, since no transfer encoding is ever undone.
func (r *Reader) NextRawPart() (*Part, error) { return r.NextPart() }

// scan returns how many of the buffered bytes certainly belong to the current part, or io.EOF at its end.
func (r *Reader) scan(atStart bool) (int, error) {
	margin := len(r.delimiter) + len("--")
	_, err := r.input.Peek(margin)
	data, _ := r.input.Peek(r.input.Buffered())
	if after, found := bytes.CutPrefix(data, r.marker); atStart && found && endsDelimiter(after) {
		return 0, io.EOF // An empty part needs no line break of its own.
	}
	switch at := bytes.Index(data, r.delimiter); {
	case at == 0 && endsDelimiter(data[len(r.delimiter):]):
		return 0, io.EOF
	case at >= 0:
		return max(at, 1), nil // If at is zero, the line only starts like a delimiter.
	case err == nil:
		return len(data) - len(r.delimiter), nil
	case len(data) > 0:
		return len(data), nil
	case err == io.EOF:
		return 0, io.ErrUnexpectedEOF
	}
	return 0, err
}

func endsDelimiter(after []byte) bool {
	return len(after) == 0 || after[0] <= ' ' || bytes.HasPrefix(after, []byte("--"))
}

// A Part is one part of a body.
type Part struct {
	Header textproto.MIMEHeader

	reader *Reader
	known  int // how many buffered bytes belong to it
	begun  bool
	err    error
}

// Read reads the part's content.
func (p *Part) Read(d []byte) (n int, err error) {
	if p.known == 0 && p.err == nil {
		p.known, p.err = p.reader.scan(!p.begun)
		p.begun = true
	}
	if p.err != nil {
		return 0, p.err
	}
	n, err = p.reader.input.Read(d[:min(len(d), p.known)])
	p.known -= n
	return n, err
}

// Close skips the rest of the part.
func (p *Part) Close() error {
	io.Copy(io.Discard, p)
	return nil
}

// FormName returns the name of the form's field that the part holds, or "".
func (p *Part) FormName() string {
	if kind, params, _ := mime.ParseMediaType(p.Header.Get("Content-Disposition")); kind == "form-data" {
		return params["name"]
	}
	return ""
}

// FileName returns the name, without any directory, of the file that the part holds, or "".
func (p *Part) FileName() string {
	if _, params, _ := mime.ParseMediaType(p.Header.Get("Content-Disposition")); params["filename"] != "" {
		return path.Base(params["filename"])
	}
	return ""
}
