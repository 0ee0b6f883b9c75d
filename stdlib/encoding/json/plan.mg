package json

import (
	"encoding"
	"reflect"
	"sync"
)

// A plan holds what encoding and decoding need to know of a type, so that it is worked out once.
type plan struct {
	t    reflect.Type
	kind reflect.Kind
	// How a value encodes itself, how a variable does, and how a variable decodes itself.
	marshals, variableMarshals, unmarshals method

	elem, key *plan
	fields    []field
	byName    map[string]int // Indexes into fields.
}

type method uint8

const (
	noMethod method = iota
	textMethod
	jsonMethod
)

func methodOf[JSON, Text any](t reflect.Type) method {
	switch {
	case t.Implements(reflect.TypeFor[JSON]()):
		return jsonMethod
	case t.Implements(reflect.TypeFor[Text]()):
		return textMethod
	}
	return noMethod
}

// plans maps a reflect.Type to its *plan, once that and all it refers to are complete.
var plans sync.Map

func planFor(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	begun := planner{}
	p := begun.plan(t)
	for t, p := range begun {
		plans.Store(t, p)
	}
	return p
}

// A planner remembers unfinished plans, since types may be recursive.
type planner map[reflect.Type]*plan

func (begun planner) plan(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	if p := begun[t]; p != nil {
		return p
	}
	p := &plan{t: t, kind: t.Kind(), marshals: methodOf[Marshaler, encoding.TextMarshaler](t)}
	begun[t] = p
	if p.kind != reflect.Pointer && p.kind != reflect.Interface {
		p.variableMarshals = methodOf[Marshaler, encoding.TextMarshaler](reflect.PointerTo(t))
		p.unmarshals = methodOf[Unmarshaler, encoding.TextUnmarshaler](reflect.PointerTo(t))
	}
	switch p.kind {
	case reflect.Map:
		p.key, p.elem = begun.plan(t.Key()), begun.plan(t.Elem())
	case reflect.Array, reflect.Pointer, reflect.Slice:
		p.elem = begun.plan(t.Elem())
	case reflect.Struct:
		p.fields, p.byName = fieldsOf(t), map[string]int{}
		for i := range p.fields {
			p.fields[i].plan = begun.plan(p.fields[i].t)
			p.byName[p.fields[i].name] = i
		}
	}
	return p
}

func isInteger(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Uintptr }

func (p *plan) isNumberText() bool { return p.t == reflect.TypeFor[Number]() }

// hasKeys reports whether a map's keys can be names, given the interface that would convert them.
func (p *plan) hasKeys(implementer, converter reflect.Type) bool {
	return p.key.kind == reflect.String || isInteger(p.key.kind) || implementer.Implements(converter)
}
