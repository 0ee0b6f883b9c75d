// Package csv reads and writes comma-separated values, as in RFC 4180.
package csv

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// The values of ParseError.Err.
var (
	ErrBareQuote  = errors.New("bare \" in non-quoted-field")
	ErrQuote      = errors.New("extraneous or missing \" in quoted-field")
	ErrFieldCount = errors.New("wrong number of fields")

	// Deprecated: never returned.
	ErrTrailingComma = errors.New("extra delimiter at end of line")
)

var errDelimiter = errors.New("csv: invalid field or comment delimiter")

func canDelimit(r rune) bool {
	return utf8.ValidRune(r) && !bytes.ContainsRune([]byte("\x00\"\r\n\uFFFD"), r)
}

// ParseError says where the input is malformed. Lines and columns count from 1, and columns are bytes.
type ParseError struct {
	StartLine int // Of the record.
	Line      int
	Column    int
	Err       error
}

func (e *ParseError) Error() string {
	if e.Err == ErrFieldCount {
		return fmt.Sprintf("record on line %d: %v", e.Line, e.Err)
	}
	text := fmt.Sprintf("parse error on line %d, column %d: %v", e.Line, e.Column, e.Err)
	if e.StartLine != e.Line {
		return fmt.Sprintf("record on line %d; %s", e.StartLine, text)
	}
	return text
}

// Unwrap returns e.Err.
func (e *ParseError) Unwrap() error { return e.Err }

// Reader reads records. It skips empty lines, and reads "\r\n" as "\n" even within quotes.
type Reader struct {
	Comma            rune // Between fields.
	Comment          rune // If not 0, lines that start with it are skipped.
	FieldsPerRecord  int  // If 0 it is set by the first record, and if negative it is not checked.
	LazyQuotes       bool // Whether a stray quote is taken as text.
	TrimLeadingSpace bool
	ReuseRecord      bool // Whether Read may return the same slice again.

	// Deprecated: has no effect.
	TrailingComma bool

	source    *bufio.Reader
	offset    int64
	lineCount int
	rest      []byte   // Of the current line.
	at        position // Of rest.
	readErr   error
	longLine  []byte

	text   []byte // The record's fields, end to end.
	fields []field
	record []string
}

type position struct{ line, column int }

type field struct {
	start position
	end   int // In Reader.text.
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader { return &Reader{Comma: ',', source: bufio.NewReader(r)} }

// Read returns the next record, or nil and EOF. With a ParseError come the fields that precede it.
func (r *Reader) Read() (record []string, err error) {
	if !r.ReuseRecord {
		return r.readInto(nil)
	}
	r.record, err = r.readInto(r.record[:0])
	return r.record, err
}

// ReadAll returns all the remaining records. EOF is not an error.
func (r *Reader) ReadAll() (records [][]string, err error) {
	for {
		switch record, err := r.readInto(nil); err {
		case nil:
			records = append(records, record)
		case io.EOF:
			return records, nil
		default:
			return nil, err
		}
	}
}

// FieldPos returns where a field of the last record starts.
func (r *Reader) FieldPos(field int) (line, column int) {
	if field < 0 || field >= len(r.fields) {
		panic("out of range index passed to FieldPos")
	}
	return r.fields[field].start.line, r.fields[field].start.column
}

// InputOffset returns the number of bytes up to the end of the last record.
func (r *Reader) InputOffset() int64 { return r.offset }

// nextLine sets rest to a line, which ends in "\n" unless it is the last.
func (r *Reader) nextLine() {
	line, err := r.source.ReadSlice('\n')
	if err == bufio.ErrBufferFull {
		for r.longLine = r.longLine[:0]; err == bufio.ErrBufferFull; line, err = r.source.ReadSlice('\n') {
			r.longLine = append(r.longLine, line...)
		}
		r.longLine = append(r.longLine, line...)
		line = r.longLine
	}
	r.offset += int64(len(line))
	r.lineCount++
	if err == io.EOF && len(line) > 0 {
		line, err = bytes.TrimSuffix(line, []byte("\r")), nil
	} else if bytes.HasSuffix(line, []byte("\r\n")) {
		line = append(line[:len(line)-2], '\n')
	}
	if r.rest, r.readErr = line, err; len(line) > 0 {
		r.at = position{r.lineCount, 1}
	}
}

func (r *Reader) skip(n int) {
	r.rest = r.rest[n:]
	r.at.column += n
}

func (r *Reader) keep(n int) {
	r.text = append(r.text, r.rest[:n]...)
	r.skip(n)
}

func (r *Reader) atLineEnd() bool { return len(r.rest) == 0 || r.rest[0] == '\n' }

// accept skips c if it comes next.
func (r *Reader) accept(c rune) bool {
	next, size := utf8.DecodeRune(r.rest)
	if next == c {
		r.skip(size)
	}
	return next == c
}

func (r *Reader) readInto(record []string) ([]string, error) {
	if !canDelimit(r.Comma) || r.Comment == r.Comma || r.Comment != 0 && !canDelimit(r.Comment) {
		return nil, errDelimiter
	}
	for r.nextLine(); r.readErr == nil && (r.atLineEnd() || r.Comment != 0 && r.accept(r.Comment)); {
		r.nextLine()
	}
	if r.readErr == io.EOF {
		return nil, io.EOF
	}
	startLine := r.lineCount
	err := r.parseFields()
	if err != nil {
		err = &ParseError{startLine, r.at.line, r.at.column, err}
	} else if r.readErr != io.EOF {
		err = r.readErr
	}

	if cap(record) < len(r.fields) {
		record = make([]string, 0, len(r.fields))
	}
	text, start := string(r.text), 0
	for _, f := range r.fields {
		record, start = append(record, text[start:f.end]), f.end
	}
	if r.FieldsPerRecord == 0 {
		r.FieldsPerRecord = len(record)
	} else if err == nil && r.FieldsPerRecord > 0 && r.FieldsPerRecord != len(record) {
		err = &ParseError{startLine, startLine, 1, ErrFieldCount}
	}
	return record, err
}

func (r *Reader) parseFields() (err error) {
	r.text, r.fields = r.text[:0], r.fields[:0]
	for more := true; more; more = r.accept(r.Comma) {
		if r.TrimLeadingSpace {
			line := bytes.TrimSuffix(r.rest, []byte("\n"))
			r.skip(len(line) - len(bytes.TrimLeftFunc(line, unicode.IsSpace)))
		}
		start := r.at
		if r.accept('"') {
			err = r.parseQuoted()
		} else {
			err = r.parsePlain()
		}
		if err != nil {
			return err
		}
		r.fields = append(r.fields, field{start, len(r.text)})
	}
	return nil
}

func (r *Reader) parsePlain() error {
	size := bytes.IndexRune(r.rest, r.Comma)
	if size < 0 {
		size = len(bytes.TrimSuffix(r.rest, []byte("\n")))
	}
	if quote := bytes.IndexByte(r.rest[:size], '"'); quote >= 0 && !r.LazyQuotes {
		r.skip(quote)
		return ErrBareQuote
	}
	r.keep(size)
	return nil
}

func (r *Reader) parseQuoted() error {
	for len(r.rest) > 0 {
		quote := bytes.IndexByte(r.rest, '"')
		if quote < 0 {
			if r.keep(len(r.rest)); r.readErr == nil {
				r.nextLine()
			}
			continue
		}
		r.keep(quote)
		r.skip(1)
		if next, _ := utf8.DecodeRune(r.rest); next == r.Comma || r.atLineEnd() {
			return nil
		}
		if !r.accept('"') && !r.LazyQuotes {
			r.at.column--
			return ErrQuote
		}
		r.text = append(r.text, '"')
	}
	if r.LazyQuotes || r.readErr != nil && r.readErr != io.EOF {
		return nil
	}
	return ErrQuote
}
