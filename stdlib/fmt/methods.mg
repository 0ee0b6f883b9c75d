package fmt

import (
	"internal/abi"
	"strconv"
	"unicode/utf8"
)

// Formatter is a value that does all its own formatting.
type Formatter interface {
	Format(f State, verb rune)
}

// State is where a Formatter writes, and tells it what the directive asks for.
type State interface {
	// Write adds to the output.
	Write(b []byte) (n int, err error)
	// Width returns the width, and whether there is one.
	Width() (wid int, ok bool)
	// Precision returns the precision, and whether there is one.
	Precision() (prec int, ok bool)
	// Flag reports whether the flag c is present.
	Flag(c int) bool
}

// FormatString spells the directive that state and verb describe, such as "%-5d".
func FormatString(state State, verb rune) string {
	text := []byte{'%'}
	for _, flag := range " +-#0" {
		if state.Flag(int(flag)) {
			text = append(text, byte(flag))
		}
	}
	if width, ok := state.Width(); ok {
		text = strconv.AppendInt(text, int64(width), 10)
	}
	if precision, ok := state.Precision(); ok {
		text = strconv.AppendInt(append(text, '.'), int64(precision), 10)
	}
	return string(utf8.AppendRune(text, verb))
}

// A formatState is separate from its printer, which can therefore stay on the stack.
type formatState struct {
	spec
	text []byte
}

func (s *formatState) Width() (int, bool)     { return s.width, s.hasWidth }
func (s *formatState) Precision() (int, bool) { return s.precision, s.hasPrecision }

func (s *formatState) Write(b []byte) (int, error) {
	s.text = append(s.text, b...)
	return len(b), nil
}

func (s *formatState) WriteString(text string) (int, error) {
	s.text = append(s.text, text...)
	return len(text), nil
}

func (s *formatState) Flag(c int) bool {
	return c == '+' && (s.plus || s.withFieldNames) || c == '#' && (s.sharp || s.goSyntax) ||
		c == '-' && s.minus || c == ' ' && s.space || c == '0' && s.zero
}

// tryMethods reports whether v has a method that suits the verb, and if so prints v with it.
func (p *printer) tryMethods(v operand, verb rune) (printed bool) {
	arg := abi.Pack(v.t, v.word)
	if verb == 'w' {
		if _, ok := arg.(error); !ok || p.wrapped == nil {
			return false
		}
		verb = 'v'
	}
	var method string
	var state *formatState
	defer func() {
		if state != nil {
			p.text = append(p.text, state.text...)
		}
		if value := recover(); value != nil {
			p.reportPanic(v, verb, method, value)
		}
	}()
	printed = true
	if formatter, ok := arg.(Formatter); ok {
		method, state = "Format", &formatState{spec: p.spec}
		formatter.Format(state, verb)
	} else if p.goSyntax {
		stringer, ok := arg.(GoStringer)
		method = "GoString"
		return ok && p.string(stringer.GoString(), 's')
	} else if verb != 'v' && !isTextVerb(verb) {
		return false
	} else if err, ok := arg.(error); ok {
		method = "Error"
		p.string(err.Error(), verb)
	} else {
		stringer, ok := arg.(Stringer)
		method = "String"
		return ok && p.string(stringer.String(), verb)
	}
	return true
}

func (p *printer) reportPanic(v operand, verb rune, method string, value any) {
	if v.t.Kind == abi.Pointer && v.word == nil {
		p.write(nilText) // The likely cause is a method that did not expect a nil receiver.
		return
	}
	if p.panicking {
		panic(value)
	}
	saved := p.spec
	p.spec, p.panicking = spec{}, true
	p.complain(verb, "PANIC="+method+" method: ")
	p.argument(operandOf(value), 'v')
	p.writeByte(')')
	p.spec, p.panicking = saved, false
}
