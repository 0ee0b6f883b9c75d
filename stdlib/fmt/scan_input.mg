package fmt

import (
	"errors"
	"io"
	"unicode/utf8"
)

// ScanState is the input, as a Scanner sees it.
type ScanState interface {
	// ReadRune reads a character. It returns io.EOF past the width, or past the line in Scanln.
	ReadRune() (r rune, size int, err error)
	// UnreadRune takes back the last ReadRune.
	UnreadRune() error
	// SkipSpace skips white space, and treats newlines as the scanning function does.
	SkipSpace()
	// Token reads the characters that f accepts, or up to white space if f is nil. The result is
	// valid until the next call.
	Token(skipSpace bool, f func(rune) bool) (token []byte, err error)
	// Width returns the directive's width, and whether it has one.
	Width() (wid int, ok bool)
	// Read always fails. It lets the state be passed to Fscan, which uses ReadRune.
	Read(buf []byte) (n int, err error)
}

// A scanner is the state of one call.
type scanner struct {
	input          io.RuneScanner
	token          []byte
	count, width   int // How many characters the operand has taken, and how many it may.
	hasWidth       bool
	ended          bool
	newlineIsSpace bool
	newlineIsEnd   bool
	room           [32]byte // For short tokens.
}

const endOfInput = -1

func newScanner(r io.Reader) *scanner {
	input, ok := r.(io.RuneScanner)
	if !ok {
		input = &runeInput{source: r}
	}
	s := &scanner{input: input}
	s.token = s.room[:0]
	return s
}

func (s *scanner) Width() (int, bool) { return s.width, s.hasWidth }

func (s *scanner) Read([]byte) (int, error) {
	return 0, errors.New("ScanState's Read should not be called. Use ReadRune")
}

func (s *scanner) ReadRune() (r rune, size int, err error) {
	if s.ended || s.hasWidth && s.count >= s.width {
		return 0, 0, io.EOF
	}
	if r, size, err = s.input.ReadRune(); err != nil {
		s.ended = err == io.EOF
		return r, size, err
	}
	s.count++
	s.ended = s.newlineIsEnd && r == '\n'
	return r, size, nil
}

func (s *scanner) UnreadRune() error {
	s.input.UnreadRune()
	s.ended = false
	s.count--
	return nil
}

// next reads a character, or returns endOfInput.
func (s *scanner) next() rune {
	r, _, err := s.ReadRune()
	if err != nil && err == io.EOF {
		return endOfInput
	}
	checkScan(err)
	return r
}

func (s *scanner) mustNext() rune {
	r := s.next()
	if r == endOfInput {
		checkScan(io.ErrUnexpectedEOF)
	}
	return r
}

func (s *scanner) peek() rune {
	r := s.next()
	if r != endOfInput {
		s.UnreadRune()
	}
	return r
}

func (s *scanner) requireInput() {
	if s.peek() == endOfInput {
		checkScan(io.EOF)
	}
}

// acceptIf adds the next character to the token if wanted says so.
func (s *scanner) acceptIf(wanted func(rune) bool) bool {
	r := s.next()
	if r == endOfInput {
		return false
	}
	if !wanted(r) {
		s.UnreadRune()
		return false
	}
	s.token = utf8.AppendRune(s.token, r)
	return true
}

func contains(set string, r rune) bool {
	for i := range len(set) {
		if rune(set[i]) == r {
			return true
		}
	}
	return false
}

func (s *scanner) accept(set string) bool {
	return s.acceptIf(func(r rune) bool { return contains(set, r) })
}

func (s *scanner) acceptRun(set string) (found bool) {
	for s.accept(set) {
		found = true
	}
	return found
}

// isSpace agrees with unicode.IsSpace, without its tables.
func isSpace(r rune) bool {
	switch r {
	case ' ', '\t', '\n', '\v', '\f', '\r', 0x85, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000:
		return true
	}
	return 0x2000 <= r && r <= 0x200a
}

// skipBlanks skips white space up to a newline, and returns the character after it.
func (s *scanner) skipBlanks() rune {
	for {
		if r := s.next(); r == '\n' || !isSpace(r) {
			if r != endOfInput {
				s.UnreadRune()
			}
			return r
		}
	}
}

func (s *scanner) SkipSpace() {
	for s.skipBlanks() == '\n' {
		if s.next(); !s.newlineIsSpace {
			failScan("unexpected newline")
		}
	}
}

func (s *scanner) Token(skipSpace bool, f func(rune) bool) (token []byte, err error) {
	defer catchScanError(&err)
	if f == nil {
		f = isWordCharacter
	}
	if skipSpace {
		s.SkipSpace()
	}
	for s.token = s.token[:0]; s.acceptIf(f); {
	}
	return s.token, nil
}

func isWordCharacter(r rune) bool { return !isSpace(r) }

// runeInput reads characters a byte at a time, so as to take no more from its source than it must.
type runeInput struct {
	source   io.Reader
	bytes    [utf8.UTFMax]byte
	length   int // So many bytes have been read from the source.
	consumed int // So many of them are the character that was last returned.
}

func (in *runeInput) ReadRune() (r rune, size int, err error) {
	in.length = copy(in.bytes[:], in.bytes[in.consumed:in.length])
	in.consumed = 0
	for !utf8.FullRune(in.bytes[:in.length]) {
		if _, err := io.ReadFull(in.source, in.bytes[in.length:][:1]); err == io.EOF && in.length > 0 {
			break
		} else if err != nil {
			return 0, 0, err
		}
		in.length++
	}
	r, in.consumed = utf8.DecodeRune(in.bytes[:in.length])
	return r, in.consumed, nil
}

func (in *runeInput) UnreadRune() error {
	in.consumed = 0
	return nil
}
