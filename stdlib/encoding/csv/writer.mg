package csv

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Writer writes records through a buffer, which must be flushed at the end.
type Writer struct {
	Comma   rune // Between fields.
	UseCRLF bool // Whether lines end in "\r\n".
	sink    *bufio.Writer
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{Comma: ',', sink: bufio.NewWriter(w)} }

// Write writes a record, with quotes where they are needed.
func (w *Writer) Write(record []string) error {
	if !canDelimit(w.Comma) {
		return errDelimiter
	}
	line := w.sink.AvailableBuffer()
	for i, field := range record {
		if i > 0 {
			line = utf8.AppendRune(line, w.Comma)
		}
		// PostgreSQL would take a bare \. for the end of the data.
		if first, _ := utf8.DecodeRuneInString(field); unicode.IsSpace(first) || field == `\.` ||
			strings.ContainsRune(field, w.Comma) || strings.ContainsAny(field, "\"\r\n") {
			line = w.appendQuoted(line, field)
		} else {
			line = append(line, field...)
		}
	}
	_, err := w.sink.Write(w.appendNewline(line))
	return err
}

func (w *Writer) appendNewline(line []byte) []byte {
	if w.UseCRLF {
		line = append(line, '\r')
	}
	return append(line, '\n')
}

func (w *Writer) appendQuoted(line []byte, field string) []byte {
	line = append(line, '"')
	for _, c := range []byte(field) {
		switch {
		case c == '"':
			line = append(line, `""`...)
		case c == '\n':
			line = w.appendNewline(line)
		case c != '\r' || !w.UseCRLF:
			line = append(line, c)
		}
	}
	return append(line, '"')
}

// WriteAll writes the records and flushes.
func (w *Writer) WriteAll(records [][]string) error {
	for _, record := range records {
		if err := w.Write(record); err != nil {
			return err
		}
	}
	return w.sink.Flush()
}

// Flush writes out what is buffered. Error says whether that worked.
func (w *Writer) Flush() { w.sink.Flush() }

// Error returns the error of any earlier write or flush.
func (w *Writer) Error() error {
	_, err := w.sink.Write(nil)
	return err
}
