package fmt

import (
	"errors"
	"io"
	"os"
	"unicode/utf8"
)

// Scanner is a value that scans itself.
type Scanner interface {
	Scan(state ScanState, verb rune) error
}

// Scan reads values from standard input into what a points to. White space, newlines included,
// separates them. It returns how many it stored, and an error if that is not all.
func Scan(a ...any) (n int, err error) { return Fscan(os.Stdin, a...) }

// Scanln is like Scan, but the values must be all that is left of one line.
func Scanln(a ...any) (n int, err error) { return Fscanln(os.Stdin, a...) }

// Scanf is like Scan, but the input must match a format, newlines included.
func Scanf(format string, a ...any) (n int, err error) { return Fscanf(os.Stdin, format, a...) }

// Sscan is like Scan, but reads a string.
func Sscan(str string, a ...any) (n int, err error) { return Fscan((*stringInput)(&str), a...) }

// Sscanln is like Scanln, but reads a string.
func Sscanln(str string, a ...any) (n int, err error) { return Fscanln((*stringInput)(&str), a...) }

// Sscanf is like Scanf, but reads a string.
func Sscanf(str string, format string, a ...any) (n int, err error) {
	return Fscanf((*stringInput)(&str), format, a...)
}

type stringInput string

func (s *stringInput) Read(b []byte) (int, error) {
	if *s == "" {
		return 0, io.EOF
	}
	n := copy(b, *s)
	*s = (*s)[n:]
	return n, nil
}

// Fscan is like Scan, but reads r. Unless that is an io.RuneScanner, it loses the character after the last value.
func Fscan(r io.Reader, a ...any) (n int, err error) {
	s := newScanner(r)
	s.newlineIsSpace = true
	defer catchScanError(&err)
	for ; n < len(a); n++ {
		s.operand(a[n], 'v')
	}
	return n, nil
}

// Fscanln is like Scanln, but reads r.
func Fscanln(r io.Reader, a ...any) (n int, err error) {
	s := newScanner(r)
	s.newlineIsEnd = true
	defer catchScanError(&err)
	for ; n < len(a); n++ {
		s.operand(a[n], 'v')
	}
	for c := s.next(); c != '\n' && c != endOfInput; c = s.next() {
		if !isSpace(c) {
			failScan("expected newline")
		}
	}
	return n, nil
}

// Fscanf is like Scanf, but reads r.
func Fscanf(r io.Reader, format string, a ...any) (n int, err error) {
	s := newScanner(r)
	defer catchScanError(&err)
	for format = s.matchLiteral(format); format != ""; format = s.matchLiteral(format) {
		d := directives{format: format, at: 1}
		width, hasWidth := d.readNumber()
		verb, size := utf8.DecodeRuneInString(format[d.at:])
		if verb != 'c' {
			s.SkipSpace()
		}
		if verb == '%' {
			if s.mustNext() != '%' {
				s.UnreadRune()
				failScan("missing literal %")
			}
		} else {
			if n == len(a) {
				failScan("too few operands for format '%" + format[d.at:] + "'")
			}
			s.width, s.hasWidth, s.count = width, hasWidth, 0
			s.operand(a[n], verb)
			s.hasWidth = false
			n++
		}
		format = format[d.at+size:]
	}
	if n < len(a) {
		failScan("too many operands")
	}
	return n, nil
}

// matchLiteral matches the input against the format up to its next directive, and returns the rest.
func (s *scanner) matchLiteral(format string) string {
	for format != "" {
		want, size := utf8.DecodeRuneInString(format)
		switch {
		case isSpace(want):
			format = s.matchSpace(format)
			continue
		case format == "%":
			failScan("missing verb: % at end of format string")
		case want == '%':
			return format
		}
		if s.mustNext() != want {
			s.UnreadRune()
			failScan("input does not match format")
		}
		format = format[size:]
	}
	return ""
}

// matchSpace matches the white space that the format starts with, and returns the rest.
func (s *scanner) matchSpace(format string) string {
	afterNewline, blanks := false, false
	for format != "" {
		c, size := utf8.DecodeRuneInString(format)
		if !isSpace(c) {
			break
		}
		format = format[size:]
		if blanks = c != '\n'; blanks {
			continue
		}
		afterNewline = true
		s.skipBlanks()
		if c := s.next(); c != '\n' && c != endOfInput {
			failScan("newline in format does not match input")
		}
	}
	if blanks && !afterNewline {
		if c := s.next(); c == '\n' {
			failScan("newline in input does not match format")
		} else if !isSpace(c) && c != endOfInput {
			failScan("expected space in input to match format")
		}
	}
	if blanks {
		s.skipBlanks()
	}
	return format
}

// A scanError is the panic that abandons a scan. Scanner methods lie between, so it cannot be returned.
type scanError struct {
	err error
}

func failScan(message string) { panic(scanError{errors.New(message)}) }

func checkScan(err error) {
	if err != nil {
		panic(scanError{err})
	}
}

func catchScanError(err *error) {
	switch value := recover().(type) {
	case nil:
	case scanError:
		*err = value.err
	default:
		panic(value)
	}
}
