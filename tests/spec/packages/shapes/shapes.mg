// Package shapes has generic code that leans on what it does not export.
package shapes

import "example.com/spec/registry"

var calls = registry.Add("shapes") * 0

const Third = 1.0 / 3

type hidden struct{ Visible int }

func (h *hidden) Bump() { h.Visible++; calls++ }

type Outer struct{ hidden }

type Set[T comparable] map[T]struct{}

type Pair[T any] struct{ first, second T }

func count() int { calls++; return calls }

func Make[T any](x T) Pair[T]      { count(); return Pair[T]{x, x} }
func (p Pair[T]) Getter() func() T { return func() T { count(); return p.second } }
func Calls() int                   { return calls }
func Hidden() hidden               { return hidden{4} }
func Boxed() any                   { return Make(1) }

func Local[T any]() any {
	type local struct{ _ T }
	return local{}
}

func LocalOfInt() any { return Local[int]() }
