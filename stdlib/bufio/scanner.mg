package bufio

import (
	"bytes"
	"errors"
	"io"
	"unicode"
	"unicode/utf8"
)

// MaxScanTokenSize is the default limit of a Scanner's buffer.
const MaxScanTokenSize = 64 * 1024

// The errors of a Scanner.
var (
	ErrTooLong         = errors.New("bufio.Scanner: token too long")
	ErrNegativeAdvance = errors.New("bufio.Scanner: SplitFunc returns negative advance count")
	ErrAdvanceTooFar   = errors.New("bufio.Scanner: SplitFunc returns advance count beyond input")
	ErrBadReadCount    = errors.New("bufio.Scanner: Read returned impossible count")
)

// ErrFinalToken is for a SplitFunc to return with its last token. It stops the scan without an error.
var ErrFinalToken = errors.New("final token")

// SplitFunc finds the first token in data, and says how many bytes that uses up. It returns a nil token
// to be called again with more data, of which there is none if atEOF.
type SplitFunc func(data []byte, atEOF bool) (advance int, token []byte, err error)

// Scanner reads tokens, which by default are lines.
type Scanner struct {
	source      io.Reader
	split       SplitFunc
	buf         []byte
	start, end  int // Of the bytes not yet used up.
	limit       int // Of the buffer's size.
	token       []byte
	err         error // The first, though any other replaces EOF.
	emptyTokens int   // In a row, at the end of the input.
	started     bool
	finished    bool
}

// NewScanner returns a Scanner of the lines of r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{source: r, split: ScanLines, limit: MaxScanTokenSize}
}

// Buffer sets the first buffer, and the size to which it may grow. It panics after Scan.
func (s *Scanner) Buffer(buf []byte, max int) {
	if s.started {
		panic("Buffer called after Scan")
	}
	s.buf, s.limit = buf[:cap(buf)], max
}

// Split sets how tokens are found. It panics after Scan.
func (s *Scanner) Split(split SplitFunc) {
	if s.started {
		panic("Split called after Scan")
	}
	s.split = split
}

// Bytes returns the token, which is valid until the next Scan.
func (s *Scanner) Bytes() []byte { return s.token }

// Text returns a copy of the token.
func (s *Scanner) Text() string { return string(s.token) }

// Err returns the error that stopped the scan, unless that was EOF.
func (s *Scanner) Err() error {
	if s.err != io.EOF {
		return s.err
	}
	return nil
}

func (s *Scanner) fail(err error) bool {
	if s.Err() == nil {
		s.err = err
	}
	return false
}

// Scan moves to the next token, and reports whether there is one.
func (s *Scanner) Scan() bool {
	for s.started = true; !s.finished; {
		atEOF := s.err != nil
		if s.start < s.end || atEOF {
			advance, token, err := s.split(s.buf[s.start:s.end], atEOF)
			switch {
			case err != nil && err == ErrFinalToken:
				s.token, s.finished = token, true
				return token != nil
			case err != nil:
				return s.fail(err)
			case advance < 0:
				return s.fail(ErrNegativeAdvance)
			case advance > s.end-s.start:
				return s.fail(ErrAdvanceTooFar)
			}
			if s.start, s.token = s.start+advance, token; token != nil {
				s.checkProgress(advance > 0 || !atEOF)
				return true
			}
		}
		if atEOF {
			s.start, s.end = 0, 0
			return false
		}
		if !s.makeRoom() {
			return s.fail(ErrTooLong)
		}
		s.fill()
	}
	return false
}

func (s *Scanner) checkProgress(progressed bool) {
	if s.emptyTokens++; progressed {
		s.emptyTokens = 0
	} else if s.emptyTokens > emptyReadLimit {
		panic("bufio.Scan: too many empty tokens without progressing")
	}
}

func (s *Scanner) makeRoom() bool {
	if s.end < len(s.buf) && s.start <= len(s.buf)/2 {
		return true
	}
	unused := s.buf[s.start:s.end]
	if len(unused) == len(s.buf) {
		if len(s.buf) >= s.limit {
			return false
		}
		s.buf = make([]byte, min(max(2*len(s.buf), defaultSize), s.limit))
	}
	s.start, s.end = 0, copy(s.buf, unused)
	return true
}

func (s *Scanner) fill() {
	for range emptyReadLimit + 1 {
		n, err := s.source.Read(s.buf[s.end:])
		if n < 0 || n > len(s.buf)-s.end {
			n, err = 0, ErrBadReadCount
		}
		if s.end, s.err = s.end+n, err; n > 0 || err != nil {
			return
		}
	}
	s.err = io.ErrNoProgress
}

// ScanBytes is a SplitFunc whose tokens are single bytes.
func ScanBytes(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	return 1, data[:1], nil
}

// ScanRunes is a SplitFunc whose tokens are runes. An invalid byte becomes U+FFFD.
func ScanRunes(data []byte, atEOF bool) (advance int, token []byte, err error) {
	r, size := utf8.DecodeRune(data)
	switch {
	case r != utf8.RuneError || size > 1:
		return size, data[:size], nil
	case size == 0 || !atEOF && !utf8.FullRune(data):
		return 0, nil, nil
	}
	return 1, []byte("\uFFFD"), nil
}

// ScanLines is a SplitFunc whose tokens are lines, without their "\n" or "\r\n".
func ScanLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if end := bytes.IndexByte(data, '\n'); end >= 0 {
		return end + 1, trimReturn(data[:end]), nil
	}
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), trimReturn(data), nil
}

// ScanWords is a SplitFunc whose tokens are the words between white space.
func ScanWords(data []byte, atEOF bool) (advance int, token []byte, err error) {
	start := 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if unicode.IsSpace(r) {
			if i > start {
				return i + size, data[start:i], nil
			}
			start += size
		}
		i += size
	}
	if !atEOF || start == len(data) {
		return start, nil, nil
	}
	return len(data), data[start:], nil
}
