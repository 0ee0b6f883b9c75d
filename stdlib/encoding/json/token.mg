package json

// Token is a Delim, a bool, a float64, a Number, a string or nil.
type Token any

// Delim is one of the brackets [ ] { }.
type Delim rune

// String returns the bracket.
func (d Delim) String() string { return string(d) }

func (dec *Decoder) inside(bracket Delim) bool {
	return len(dec.open) > 0 && dec.open[len(dec.open)-1] == bracket
}

func (dec *Decoder) wantsValue() bool {
	return dec.expected == anyValue || dec.expected == firstItem && dec.inside('[')
}

func (dec *Decoder) endValue() {
	if dec.expected = commaOrEnd; len(dec.open) == 0 {
		dec.expected = anyValue
	}
}

// More reports whether the array, object or stream being read has another item.
func (dec *Decoder) More() bool {
	b, err := dec.peek()
	return err == nil && b != ']' && b != '}'
}

// Token returns the next token, leaving out commas and colons, or io.EOF at the end of the stream.
// It fails at a token that JSON does not allow there.
func (dec *Decoder) Token() (Token, error) {
	b, err := dec.peek()
	if err != nil {
		return nil, err
	}
	canClose := dec.expected == firstItem || dec.expected == commaOrEnd
	switch {
	case (b == '[' || b == '{') && dec.wantsValue():
		dec.consume(1)
		dec.open, dec.expected = append(dec.open, Delim(b)), firstItem
		return Delim(b), nil
	case canClose && (b == ']' && dec.inside('[') || b == '}' && dec.inside('{')):
		dec.consume(1)
		dec.open = dec.open[:len(dec.open)-1]
		dec.endValue()
		return Delim(b), nil
	case b == ':' && dec.expected == colon, b == ',' && dec.expected == commaOrEnd:
		dec.consume(1)
		if dec.expected = anyValue; b == ',' && dec.inside('{') {
			dec.expected = laterKey
		}
		return dec.Token()
	case b == '"' && (dec.expected == laterKey || dec.expected == firstItem && dec.inside('{')):
		key, err := dec.readValue()
		if err != nil {
			return nil, err
		}
		dec.expected = colon
		return string(unquote(key)), nil
	case dec.wantsValue() && b != ']' && b != '}' && b != ',' && b != ':':
		var value any
		if err := dec.Decode(&value); err != nil {
			return nil, err
		}
		return value, nil
	}
	return nil, &SyntaxError{invalidCharacter(b) + dec.whereabouts(), dec.consumed}
}

func (dec *Decoder) whereabouts() string {
	switch {
	case dec.wantsValue():
		return " looking for beginning of value"
	case dec.expected == firstItem:
		return ""
	case dec.expected == laterKey:
		return " looking for beginning of object key string"
	case dec.expected == colon:
		return " after object key"
	case dec.inside('['):
		return " after array element"
	}
	return " after object key:value pair"
}
