package json

import (
	"bytes"
	"io"
	"reflect"
	"slices"
)

// Encoder writes JSON values to a stream.
type Encoder struct {
	w              io.Writer
	err            error
	forHTML        bool
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, forHTML: true} }

// SetEscapeHTML says whether <, > and & are escaped, as they are at first.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.forHTML = on }

// SetIndent lays out later values as Indent does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// Encode writes v as Marshal would, and then a newline.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	e := borrowEncoder(enc.forHTML)
	defer e.release()
	if err := e.dynamic(reflect.ValueOf(v)); err != nil {
		return err
	}
	e.write("\n")
	if enc.prefix != "" || enc.indent != "" {
		e.out = appendIndented(make([]byte, 0, 2*len(e.out)), e.out, enc.prefix, enc.indent)
	}
	_, enc.err = enc.w.Write(e.out)
	return enc.err
}

// Decoder reads JSON values from a stream. It may read past the last one that it returns.
type Decoder struct {
	options
	r        io.Reader
	unread   []byte
	consumed int64
	readErr  error // What the reader said after unread.
	err      error // Makes every later Decode fail.

	// Token has entered these arrays and objects, and expects this to come next in the innermost.
	open     []Delim
	expected expectation
}

type expectation uint8

const (
	anyValue   expectation = iota // At the top, or after a comma in an array or a colon.
	firstItem                     // After an opening bracket.
	laterKey                      // After a comma in an object.
	colon                         // After a key.
	commaOrEnd                    // After an element or a member.
)

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// UseNumber makes numbers in an empty interface Numbers, and not float64s.
func (dec *Decoder) UseNumber() { dec.useNumber = true }

// DisallowUnknownFields makes it an error for a member to match no field of its struct.
func (dec *Decoder) DisallowUnknownFields() { dec.refuseUnknown = true }

// Buffered returns what has been read but not decoded. It is valid until the next Decode.
func (dec *Decoder) Buffered() io.Reader { return bytes.NewReader(dec.unread) }

// InputOffset returns the position in the stream of the end of the last token.
func (dec *Decoder) InputOffset() int64 { return dec.consumed }

// readMore returns a longer dec.unread, or else nil.
func (dec *Decoder) readMore() []byte {
	const leastRead = 512
	for length := len(dec.unread); dec.readErr == nil; {
		if cap(dec.unread)-length < leastRead/2 {
			size := max(leastRead, 2*length, int(min(dec.consumed, 16<<10)))
			dec.unread = slices.Grow(dec.unread, size-length)
		}
		var n int
		if n, dec.readErr = dec.r.Read(dec.unread[length:cap(dec.unread)]); n > 0 {
			dec.unread = dec.unread[:length+n]
			return dec.unread
		}
	}
	return nil
}

func (dec *Decoder) consume(n int) {
	dec.unread = dec.unread[n:]
	dec.consumed += int64(n)
}

// peek moves to the next token and returns its first byte.
func (dec *Decoder) peek() (byte, error) {
	c := checker{data: dec.unread, more: dec.readMore}
	if c.skipSpace() == endOfInput {
		err := dec.readErr
		dec.readErr = nil // The reader may have more next time.
		return 0, err
	}
	dec.consume(c.at)
	return dec.unread[0], nil
}

// readValue consumes one value, which stays valid until the next read.
func (dec *Decoder) readValue() ([]byte, error) {
	if dec.err != nil {
		return nil, dec.err
	}
	c := checker{data: dec.unread, more: dec.readMore}
	empty := c.skipSpace() == endOfInput
	switch valid := c.value(); {
	case c.ended && (empty || dec.readErr != io.EOF):
		dec.err = dec.readErr
	case valid:
		if c.ended {
			dec.readErr = nil // It served to end a number.
		}
		dec.consume(c.at)
		return c.data[:c.at], nil
	case c.ended:
		dec.err = io.ErrUnexpectedEOF
	default:
		c.err.Offset += dec.consumed
		dec.err = c.err
	}
	return nil, dec.err
}

// Decode reads the next value as Unmarshal would. At the end of the stream it returns io.EOF.
func (dec *Decoder) Decode(v any) error {
	if dec.expected == colon || dec.expected == commaOrEnd && dec.inside('[') {
		separator, complaint := byte(','), "expected comma after array element"
		if dec.expected == colon {
			separator, complaint = ':', "expected colon after object key"
		}
		if b, err := dec.peek(); err != nil {
			return err
		} else if b != separator {
			return &SyntaxError{complaint, dec.consumed}
		}
		dec.consume(1)
		dec.expected = anyValue
	}
	if !dec.wantsValue() {
		return &SyntaxError{"not at beginning of value", dec.consumed}
	}
	data, err := dec.readValue()
	if err != nil {
		return err
	}
	dec.endValue()
	return decode(data, v, dec.options)
}
