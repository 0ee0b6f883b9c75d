package template

import (
	"cmp"
	"fmt"
	"internal/templatesink"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
)

const maxCallDepth = 100000

// ExecError is a fault of a template or its data, as opposed to one of the writer.
type ExecError struct {
	Name string // Of the template.
	Err  error
}

// Error returns the message.
func (e ExecError) Error() string { return e.Err.Error() }

// Unwrap returns e.Err.
func (e ExecError) Unwrap() error { return e.Err }

// A run is one call of a template.
type run struct {
	template  *Template
	out       io.Writer
	variables []variable
	at        span // What is being evaluated.
	depth     int
}

type variable struct {
	name  string
	value reflect.Value
}

func execute(t *Template, out io.Writer, data any) (err error) {
	if t.body == nil {
		return ExecError{t.name, fmt.Errorf("template: %s: %q is an incomplete or empty template", t.name, t.name)}
	}
	defer catchFailure(&err)
	dot, ok := data.(reflect.Value)
	if !ok {
		dot = reflect.ValueOf(data)
	}
	callTemplate(t, out, dot, 0)
	return nil
}

func callTemplate(t *Template, out io.Writer, dot reflect.Value, depth int) {
	r := run{template: t, out: out, variables: []variable{{"$", dot}}, depth: depth}
	r.list(dot, t.body.nodes)
}

func (r *run) spelling(s span) string { return r.template.body.source.text[s.start:s.end] }

func (r *run) fail(format string, args ...any) {
	source, name := r.template.body.source, r.template.name
	column := r.at.start - strings.LastIndexByte(source.text[:r.at.start], '\n') - 1
	panic(failure{ExecError{name, fmt.Errorf("template: %s:%d:%d: executing %q at <%s>: "+format,
		append([]any{source.name, source.lineAt(r.at.start), column, name, r.spelling(r.at)}, args...)...)}})
}

func checkWrite(_ int, err error) {
	if err != nil {
		panic(failure{err})
	}
}

// list returns "break" or "continue" if it stopped at one.
func (r *run) list(dot reflect.Value, nodes []node) (jump string) {
	for i := 0; i < len(nodes) && jump == ""; i++ {
		switch n := &nodes[i]; n.keyword {
		case "text":
			checkWrite(io.WriteString(r.out, n.text))
		case "print":
			if value := r.pipeline(dot, n.pipeline); n.pipeline.variables == nil {
				r.print(value, n.pipeline)
			}
		case "template":
			r.callNamed(dot, n)
		case "break", "continue":
			jump = n.keyword
		default:
			scope := len(r.variables)
			jump = r.control(dot, n)
			r.variables = r.variables[:scope]
		}
	}
	return jump
}

func (r *run) print(v reflect.Value, pipe *pipeline) {
	value, ok := printable(v)
	if !ok {
		r.at = pipe.span
		r.fail("can't print {{%s}} of type %s", r.spelling(pipe.span), v.Type())
	}
	sink, escapes := r.out.(templatesink.Sink)
	if !escapes {
		checkWrite(fmt.Fprint(r.out, value))
		return
	}
	var printed templatesink.Value
	if end, isNil := follow(v); end.IsValid() && !(isNil && end.Kind() == reflect.Interface) {
		printed.Data = value
	}
	if last := pipe.commands[len(pipe.commands)-1].operands[0]; last.kind == functionOperand && r.isBuiltin(last.name) {
		printed.Builtin = last.name
	}
	checkWrite(0, sink.WriteValue(printed))
}

func (r *run) isBuiltin(function string) bool {
	s := r.template.members()
	s.RLock()
	defer s.RUnlock()
	return !s.functions[function].IsValid()
}

// printable follows pointers to what they show, and prefers a form that has a String or Error method.
func printable(v reflect.Value) (value any, ok bool) {
	if v.Kind() == reflect.Pointer {
		v, _ = follow(v)
	}
	if !v.IsValid() {
		return "<no value>", true
	}
	describesItself := func(t reflect.Type) bool {
		return t.Implements(reflect.TypeFor[error]()) || t.Implements(reflect.TypeFor[fmt.Stringer]())
	}
	switch {
	case describesItself(v.Type()):
	case v.CanAddr() && describesItself(reflect.PointerTo(v.Type())):
		v = v.Addr()
	case v.Kind() == reflect.Chan || v.Kind() == reflect.Func:
		return nil, false
	}
	return v.Interface(), true
}

func (r *run) callNamed(dot reflect.Value, n *node) {
	callee := r.template.Lookup(n.text)
	if r.at = n.span; callee == nil {
		r.fail("template %q not defined", n.text)
	}
	if r.depth == maxCallDepth {
		r.fail("exceeded maximum template depth (%d)", maxCallDepth)
	}
	var argument reflect.Value
	if n.pipeline != nil {
		argument = r.pipeline(dot, n.pipeline)
	}
	callTemplate(callee, r.out, argument, r.depth+1)
}

func (r *run) control(dot reflect.Value, n *node) (jump string) {
	value := r.pipeline(dot, n.pipeline)
	switch {
	case n.keyword == "range":
		if !r.loop(value, n) && r.list(dot, n.otherwise) == "continue" {
			return "continue" // It belongs to an outer loop, whereas a break ends only this action.
		}
		return ""
	case truth(value) && n.keyword == "with":
		return r.list(value, n.then)
	case truth(value):
		return r.list(dot, n.then)
	}
	return r.list(dot, n.otherwise)
}

// loop reports whether there was anything to range over.
func (r *run) loop(over reflect.Value, n *node) (ran bool) {
	names, scope := n.pipeline.variables, len(r.variables)
	over, _ = follow(over)
	for key, element := range r.entries(over, len(names)) {
		ran = true
		for i, name := range names {
			r.variable(name).value = [...]reflect.Value{key, element}[2-len(names)+i]
		}
		jump := r.list(element, n.then)
		if r.variables = r.variables[:scope]; jump == "break" {
			break
		}
	}
	return ran
}

func (r *run) entries(v reflect.Value, variables int) iter.Seq2[reflect.Value, reflect.Value] {
	return func(yield func(key, element reflect.Value) bool) {
		switch kind := v.Kind(); {
		case kind == reflect.Invalid, kind == reflect.Chan && v.IsNil():
		case kind == reflect.Map:
			for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), compareKeys) {
				if !yield(key, v.MapIndex(key)) {
					return
				}
			}
		case kind == reflect.String || kind == reflect.Pointer || !v.Type().CanSeq() && !v.Type().CanSeq2():
			r.fail("range can't iterate over %v", v)
		case kind == reflect.Func && v.Type().CanSeq2() && variables < 2:
			v.Seq2()(func(key, _ reflect.Value) bool { return yield(key, key) })
		case v.Type().CanSeq2():
			v.Seq2()(yield)
		case variables == 2 && kind != reflect.Chan:
			r.fail("can't use %v to iterate over more than one variable", v)
		default:
			index := -1
			v.Seq()(func(element reflect.Value) bool {
				index++
				return yield(reflect.ValueOf(index), element)
			})
		}
	}
}

func compareKeys(a, b reflect.Value) int {
	if order, err := order(a, b); err == nil {
		return order
	}
	if a, b = unbox(a), unbox(b); a.IsValid() && b.IsValid() && a.Type() == b.Type() {
		switch a.Kind() {
		case reflect.Struct:
			return compareParts(a.NumField(), a.Field, b.Field)
		case reflect.Array:
			return compareParts(a.Len(), a.Index, b.Index)
		}
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func compareParts(count int, a, b func(int) reflect.Value) (order int) {
	for i := 0; i < count && order == 0; i++ {
		order = compareKeys(a(i), b(i))
	}
	return order
}

func (r *run) variable(name string) *variable {
	for i := len(r.variables) - 1; ; i-- {
		if i < 0 {
			r.fail("undefined variable: %s", name)
		}
		if r.variables[i].name == name {
			return &r.variables[i]
		}
	}
}
