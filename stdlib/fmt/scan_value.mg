package fmt

import (
	"internal/abi"
	"io"
	"strconv"
	"unsafe"
)

const (
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// operand scans one value into what arg points to.
func (s *scanner) operand(arg any, verb rune) {
	if custom, ok := arg.(Scanner); ok {
		err := custom.Scan(s, verb)
		if err == io.EOF {
			err = io.ErrUnexpectedEOF
		}
		checkScan(err)
		return
	}
	pointer := abi.Unpack(arg)
	if pointer.Type.Kind != abi.Pointer {
		failScan("type not a pointer: " + pointer.Type.String)
	}
	switch t, p := pointer.Type.Element(), pointer.Data; {
	case t.Kind == abi.Bool:
		*(*bool)(p) = s.boolean(verb)
	case t.Kind.IsSigned() || t.Kind.IsUnsigned():
		t.StoreUint(p, s.integer(verb, t))
	case t.Kind.IsFloat():
		s.begin(verb, floatVerbs, "float"+strconv.Itoa(int(t.Size*8)))
		t.StoreFloat(p, s.float(int(t.Size*8)))
	case t.Kind.IsComplex():
		t.StoreComplex(p, s.complex(verb, int(t.Size*8)))
	case t.Kind == abi.String:
		*(*string)(p) = s.text(verb)
	case t.Kind == abi.Slice && t.Element().Kind == abi.Uint8:
		*(*[]byte)(p) = []byte(s.text(verb))
	default:
		failScan("can't scan type: " + pointer.Type.String)
	}
}

// begin moves to the start of a value, and checks that the verb is one of those for its type.
func (s *scanner) begin(verb rune, verbs, typeName string) {
	if !contains(verbs, verb) {
		failScan("bad verb '%" + string(verb) + "' for " + typeName)
	}
	s.SkipSpace()
	s.requireInput()
	s.token = s.token[:0]
}

// tokenText is valid until the token changes.
func (s *scanner) tokenText() string { return unsafe.String(unsafe.SliceData(s.token), len(s.token)) }

func (s *scanner) boolean(verb rune) bool {
	s.begin(verb, "tv", "boolean")
	// A word may be cut to its first letter, but not to more.
	finish := func(second string, rest ...string) {
		if !s.accept(second) {
			return
		}
		for _, letter := range rest {
			if !s.accept(letter) {
				failScan("syntax error scanning boolean")
			}
		}
	}
	switch s.next() {
	case '1':
		return true
	case 't', 'T':
		finish("rR", "uU", "eE")
		return true
	case 'f', 'F':
		finish("aA", "lL", "sS", "eE")
	}
	return false
}

// integer returns the bits of an integer of type t.
func (s *scanner) integer(verb rune, t *abi.Type) uint64 {
	signed, spare := t.Kind.IsSigned(), 64-8*t.Size
	if verb == 'c' {
		s.requireInput()
		r := int64(s.next())
		if r<<spare>>spare != r {
			failScan("overflow on character value " + string(rune(r)))
		}
		return uint64(r)
	}
	s.begin(verb, "bdoUxXv", "integer")
	base := s.integerToken(verb, signed)
	if signed {
		n, err := strconv.ParseInt(s.tokenText(), base, 64)
		if checkScan(err); n<<spare>>spare != n {
			failScan("integer overflow on token " + string(s.token))
		}
		return uint64(n)
	}
	n, err := strconv.ParseUint(s.tokenText(), base, 64)
	if checkScan(err); n<<spare>>spare != n {
		failScan("unsigned integer overflow on token " + string(s.token))
	}
	return n
}

// integerToken reads an integer, and returns its base as strconv takes it.
func (s *scanner) integerToken(verb rune, signed bool) (base int) {
	if verb == 'U' {
		if s.next() != 'U' || s.next() != '+' {
			failScan("bad unicode format ")
		}
	} else if signed {
		s.accept("+-")
	}
	base, digits := 10, decimalDigits
	switch verb {
	case 'b':
		base, digits = 2, "01"
	case 'o':
		base, digits = 8, "01234567"
	case 'x', 'X', 'U':
		base, digits = 16, hexDigits
	case 'v':
		if s.accept("0") {
			s.acceptRun(s.digitsAfterZero())
			return 0
		}
		base, digits = 0, decimalDigits+"_"
	}
	if !s.acceptRun(digits) {
		s.requireInput()
		failScan("expected integer")
	}
	return base
}

func (s *scanner) digitsAfterZero() string {
	switch {
	case s.accept("bB"):
		return "01_"
	case s.accept("xX"):
		return hexDigits + "_"
	}
	s.accept("oO")
	return "01234567_"
}

const floatVerbs = "beEfFgGv"

func (s *scanner) float(bits int) float64 {
	s.token = s.token[:0]
	s.floatToken()
	return parseFloat(string(s.token), bits)
}

func (s *scanner) floatToken() {
	if s.accept("nN") && s.accept("aA") && s.accept("nN") {
		return
	}
	if s.accept("+-"); s.accept("iI") && s.accept("nN") && s.accept("fF") {
		return
	}
	digits, exponent := decimalDigits+"_", "eEpP"
	if s.accept("0") && s.accept("xX") {
		digits, exponent = hexDigits+"_", "pP"
	}
	if s.acceptRun(digits); s.accept(".") {
		s.acceptRun(digits)
	}
	if s.accept(exponent) {
		s.accept("+-")
		s.acceptRun(decimalDigits + "_")
	}
}

// parseFloat also takes what %b prints: a decimal mantissa with a binary exponent.
func parseFloat(text string, bits int) float64 {
	mantissa, exponent := text, "0"
	for i := range len(text) {
		if text[i] == 'p' && !contains(text, 'x') && !contains(text, 'X') {
			mantissa, exponent = text[:i], text[i+1:]
		}
	}
	f, err := strconv.ParseFloat(mantissa, bits)
	shift := 0
	if err == nil {
		shift, err = strconv.Atoi(exponent)
	}
	if numberError, ok := err.(*strconv.NumError); ok {
		numberError.Num = text
	}
	checkScan(err)
	const widestRange = 2200 // No float survives being doubled or halved so often.
	for shift = min(shift, widestRange); shift > 0; shift-- {
		f *= 2
	}
	for shift = max(shift, -widestRange); shift < 0; shift++ {
		f /= 2
	}
	return f
}

func (s *scanner) complex(verb rune, bits int) complex128 {
	const complaint = "syntax error scanning complex number"
	s.begin(verb, floatVerbs, "complex")
	parenthesised := s.accept("(")
	start := len(s.token)
	s.floatToken()
	middle := len(s.token)
	if !s.accept("+-") {
		failScan(complaint)
	}
	s.floatToken()
	re, im := string(s.token[start:middle]), string(s.token[middle:])
	if !s.accept("i") || parenthesised && !s.accept(")") {
		failScan(complaint)
	}
	return complex(parseFloat(re, bits/2), parseFloat(im, bits/2))
}

func (s *scanner) text(verb rune) string {
	s.begin(verb, "svqxX", "string")
	switch verb {
	case 'q':
		return s.quoted()
	case 'x', 'X':
		return s.hexBytes()
	}
	for s.acceptIf(isWordCharacter) {
	}
	return string(s.token)
}

func (s *scanner) quoted() string {
	quote := s.next()
	if quote != '"' && quote != '`' {
		failScan("expected quoted string")
	}
	var inside []rune
	for r := s.mustNext(); r != quote; r = s.mustNext() {
		if inside = append(inside, r); r == '\\' && quote == '"' {
			inside = append(inside, s.mustNext())
		}
	}
	if quote == '`' {
		return string(inside)
	}
	text, err := strconv.Unquote(`"` + string(inside) + `"`)
	checkScan(err)
	return text
}

func (s *scanner) hexBytes() string {
	var text []byte
	for ; s.accept(hexDigits); s.token = s.token[:0] {
		second := s.mustNext()
		if !contains(hexDigits, second) {
			failScan("illegal hex digit")
		}
		s.token = append(s.token, byte(second))
		n, _ := strconv.ParseUint(s.tokenText(), 16, 8)
		text = append(text, byte(n))
	}
	if text == nil {
		failScan("no hex data for %x string")
	}
	return string(text)
}
