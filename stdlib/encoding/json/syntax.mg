package json

import "strconv"

const maxDepth = 10000

// A checker finds the end of one value, or the first error in it. Everything else in this package
// reads only JSON that has passed, and so needs no checks of its own.
type checker struct {
	data  []byte
	at    int
	more  func() []byte // If set, it returns a longer data, or else nil.
	depth int
	err   *SyntaxError
	ended bool // The input ran out.
}

const endOfInput = -1

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return check(data) == nil }

func check(data []byte) error {
	c := checker{data: data}
	if c.value() && (c.skipSpace() == endOfInput || c.unexpected("after top-level value")) {
		return nil
	}
	return c.err
}

func isNumber(s string) bool {
	c := checker{data: []byte(s)}
	return c.number() && c.at == len(s)
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

func (c *checker) peek() int {
	if c.at < len(c.data) {
		return int(c.data[c.at])
	}
	return c.refill()
}

func (c *checker) refill() int {
	if c.more != nil && !c.ended {
		if data := c.more(); data != nil {
			c.data = data
			return int(data[c.at])
		}
	}
	c.ended = true
	return endOfInput
}

func (c *checker) accept(b byte) bool {
	if c.peek() != int(b) {
		return false
	}
	c.at++
	return true
}

func (c *checker) skipSpace() int {
	for ; ; c.at++ {
		if b := c.peek(); !isSpace(byte(b)) {
			return b
		}
	}
}

// unexpected fails at the next byte, where a space would have been allowed.
func (c *checker) unexpected(context string) bool {
	if c.peek() == endOfInput {
		c.err = &SyntaxError{"unexpected end of JSON input", int64(c.at)}
		return false
	}
	return c.badToken(context)
}

// badToken fails at the next byte, within a token. The end of the input counts as a space.
func (c *checker) badToken(context string) bool {
	b := byte(' ')
	if c.peek() != endOfInput {
		b = c.data[c.at]
		c.at++
	}
	c.err = &SyntaxError{invalidCharacter(b) + " " + context, int64(c.at)}
	return false
}

func invalidCharacter(b byte) string { return "invalid character " + strconv.QuoteRune(rune(b)) }

func (c *checker) value() bool {
	switch b := c.skipSpace(); b {
	case '{':
		return c.container('}', "after object key:value pair")
	case '[':
		return c.container(']', "after array element")
	case '"':
		return c.string()
	case 't':
		return c.word("true")
	case 'f':
		return c.word("false")
	case 'n':
		return c.word("null")
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return c.number()
	}
	return c.unexpected("looking for beginning of value")
}

func (c *checker) container(closing byte, afterItem string) bool {
	if c.depth++; c.depth > maxDepth {
		return c.unexpected("exceeded max depth")
	}
	c.at++
	for more := c.skipSpace() != int(closing); more; more = c.accept(',') {
		if closing == '}' && !c.key() || !c.value() {
			return false
		}
		c.skipSpace()
	}
	c.depth--
	return c.accept(closing) || c.unexpected(afterItem)
}

func (c *checker) key() bool {
	if c.skipSpace() != '"' {
		return c.unexpected("looking for beginning of object key string")
	}
	if !c.string() {
		return false
	}
	c.skipSpace()
	return c.accept(':') || c.unexpected("after object key")
}

func (c *checker) word(word string) bool {
	for i := range len(word) {
		if !c.accept(word[i]) {
			return c.badToken("in literal " + word + " (expecting '" + word[i:i+1] + "')")
		}
	}
	return true
}

func (c *checker) string() bool {
	for c.at++; ; {
		data, at := c.data, c.at
		for at < len(data) && data[at] >= ' ' && data[at] != '"' && data[at] != '\\' {
			at++
		}
		switch c.at = at; {
		case c.accept('"'):
			return true
		case c.accept('\\'):
			if !c.escape() {
				return false
			}
		case c.peek() < ' ':
			return c.unexpected("in string literal")
		}
	}
}

func (c *checker) escape() bool {
	switch c.peek() {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		c.at++
		return true
	case 'u':
		c.at++
		for range 4 {
			if hexValue(byte(c.peek())) < 0 {
				return c.badToken(`in \u hexadecimal character escape`)
			}
			c.at++
		}
		return true
	}
	return c.badToken("in string escape code")
}

func hexValue(b byte) rune {
	if b-'0' < 10 {
		return rune(b - '0')
	}
	if letter := b | ' ' - 'a'; letter < 6 {
		return rune(letter) + 10
	}
	return -1
}

func (c *checker) digits() bool {
	start := c.at
	for uint(c.peek()-'0') < 10 {
		c.at++
	}
	return c.at > start
}

func (c *checker) number() bool {
	if c.accept('-'); !c.accept('0') && !c.digits() {
		return c.badToken("in numeric literal")
	}
	if c.accept('.') && !c.digits() {
		return c.badToken("after decimal point in numeric literal")
	}
	if !c.accept('e') && !c.accept('E') {
		return true
	}
	if !c.accept('+') {
		c.accept('-')
	}
	return c.digits() || c.badToken("in exponent of numeric literal")
}
