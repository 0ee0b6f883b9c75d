package fmt

import (
	"internal/abi"
	"unsafe"
)

const nilText = "<nil>"

// argument prints an operand of the call itself.
func (p *printer) argument(v operand, verb rune) {
	switch {
	case v.t == nil && (verb == 'v' || verb == 'T'):
		p.writePadded(nilText)
	case v.t == nil:
		p.badVerb(v, verb)
	case verb == 'T':
		p.string(v.t.String, 's')
	case verb == 'p':
		if !p.pointer(v, verb) {
			p.badVerb(v, verb)
		}
	case v.t == abi.TypeFor[[]byte]() && p.goSyntax && verb == 'v':
		p.list(v, "[]byte", verb)
	default:
		if inner, ok := v.reflected(); !ok {
			p.value(v, verb, true)
		} else if inner.t == nil {
			p.write("<invalid reflect.Value>")
		} else {
			p.value(inner, verb, true)
		}
	}
}

// value prints v by a method if it has a suitable one, and otherwise by its kind.
func (p *printer) value(v operand, verb rune, outermost bool) {
	if v.t.Kind == abi.Interface {
		p.boxed(v, verb)
		return
	}
	if len(v.t.MethodSet()) > 0 && v.hidden == 0 && !p.reporting && p.tryMethods(v, verb) {
		return
	}
	if verb == 'w' || !p.byKind(v, verb, outermost) {
		p.badVerb(v, verb)
	}
}

func (p *printer) boxed(v operand, verb rune) {
	switch dynamic := v.dynamic(); {
	case dynamic.t != nil:
		p.value(dynamic, verb, false)
	case p.goSyntax:
		p.write(v.t.String)
		p.write("(nil)")
	default:
		p.write(nilText)
	}
}

// byKind reports whether the verb applies to v, and if so prints it.
func (p *printer) byKind(v operand, verb rune, outermost bool) bool {
	switch t := v.t; t.Kind {
	case abi.Int, abi.Int8, abi.Int16, abi.Int32, abi.Int64:
		return p.integer(uint64(t.LoadInt(v.word)), true, verb)
	case abi.Uint, abi.Uint8, abi.Uint16, abi.Uint32, abi.Uint64, abi.Uintptr:
		return p.integer(t.LoadUint(v.word), false, verb)
	case abi.Float32, abi.Float64:
		return p.float(t.LoadFloat(v.word), int(t.Size*8), verb)
	case abi.Complex64, abi.Complex128:
		return p.complex(t.LoadComplex(v.word), int(t.Size*8), verb)
	case abi.String:
		return p.string(*(*string)(v.word), verb)
	case abi.Bool:
		return p.boolean(*(*bool)(v.word), verb)
	case abi.Struct:
		p.structure(v, verb)
	case abi.Map:
		p.entries(v, verb)
	case abi.Array, abi.Slice:
		p.list(v, t.String, verb)
	default:
		// Only the outermost pointer is followed, which keeps most cycles from printing for ever.
		if !outermost || t.Kind != abi.Pointer || v.word == nil || !isComposite(t.Element().Kind) {
			return p.pointer(v, verb)
		}
		p.writeByte('&')
		p.value(operandAt(t.Element(), v.word, v.hidden), verb, false)
	}
	return true
}

func isComposite(k abi.Kind) bool {
	return k == abi.Struct || k == abi.Array || k == abi.Slice || k == abi.Map
}

func (p *printer) boolean(b bool, verb rune) bool {
	switch {
	case verb != 't' && verb != 'v':
		return false
	case b:
		p.writePadded("true")
	default:
		p.writePadded("false")
	}
	return true
}

func (p *printer) pointer(v operand, verb rune) bool {
	address, ok := v.address()
	switch {
	case !ok:
		return false
	case verb == 'v' && p.goSyntax:
		p.write("(" + v.t.String + ")(")
		if address == 0 {
			p.write("nil")
		} else {
			p.hexadecimal(uint64(address), true)
		}
		p.writeByte(')')
	case verb == 'v' && address == 0:
		p.writePadded(nilText)
	case verb == 'v' || verb == 'p':
		p.hexadecimal(uint64(address), !p.sharp)
	case verb == 'b' || verb == 'o' || verb == 'd' || verb == 'x' || verb == 'X':
		p.digits(uint64(address), false, verb)
	default:
		return false
	}
	return true
}

// open starts a composite value, and returns the byte that closes it. For a nil one in Go's syntax
// that is all there is to print.
func (p *printer) open(typeName string, isNil bool, opening string, closing byte) byte {
	if !p.goSyntax {
		p.write(opening)
		return closing
	}
	if p.write(typeName); isNil {
		p.write("(nil")
		return ')'
	}
	p.writeByte('{')
	return '}'
}

// separate comes before item i of a composite value.
func (p *printer) separate(i int) {
	if i > 0 && p.goSyntax {
		p.write(", ")
	} else if i > 0 {
		p.writeByte(' ')
	}
}

func (p *printer) structure(v operand, verb rune) {
	closing := p.open(v.t.String, false, "{", '}')
	fields := v.t.Struct().Fields
	for i := range fields {
		p.separate(i)
		if p.withFieldNames || p.goSyntax {
			p.write(fields[i].Name)
			p.writeByte(':')
		}
		p.value(v.field(i), verb, false)
	}
	p.writeByte(closing)
}

func (p *printer) list(v operand, typeName string, verb rune) {
	if v.t.Element().Kind == abi.Uint8 && isTextVerb(verb) {
		data := v.word
		if v.t.Kind == abi.Slice {
			data = v.slice().Data
		}
		p.string(unsafe.String((*byte)(data), v.length()), verb)
		return
	}
	closing := p.open(typeName, v.t.Kind == abi.Slice && v.slice().Data == nil, "[", ']')
	for i := range v.length() {
		p.separate(i)
		p.value(v.element(i), verb, false)
	}
	p.writeByte(closing)
}

func (p *printer) entries(v operand, verb rune) {
	closing := p.open(v.t.String, v.word == nil, "map[", ']')
	for i, entry := range v.sortedEntries() {
		p.separate(i)
		p.value(entry.key, verb, false)
		p.writeByte(':')
		p.value(entry.elem, verb, false)
	}
	p.writeByte(closing)
}

func (p *printer) badVerb(v operand, verb rune) {
	p.reporting = true
	p.complain(verb, "")
	p.typeAndValue(v)
	p.writeByte(')')
	p.reporting = false
}

func (p *printer) typeAndValue(v operand) {
	if v.t == nil {
		p.write(nilText)
		return
	}
	p.write(v.t.String)
	p.writeByte('=')
	p.argument(v, 'v')
}
