// Package context carries a deadline, a cancellation signal and values along a chain of calls.
package context

import (
	"errors"
	"internal/abi"
	"time"
	"unsafe"
)

// A Context tells a piece of work when to give up. Its methods are safe for concurrent use.
type Context interface {
	// Deadline returns when the context will end by itself, if it will.
	Deadline() (deadline time.Time, ok bool)
	// Done returns a channel that is closed when the context ends, or nil if it never can.
	Done() <-chan struct{}
	// Err returns nil until the context ends, and then Canceled or DeadlineExceeded.
	Err() error
	// Value returns what the nearest WithValue gave for key, or nil.
	Value(key any) any
}

// Canceled is the error of a context that was ended before any deadline.
var Canceled = errors.New("context canceled")

// DeadlineExceeded is the error of a context whose deadline has passed.
var DeadlineExceeded error = deadlineExceededError{}

type deadlineExceededError struct{}

func (deadlineExceededError) Error() string   { return "context deadline exceeded" }
func (deadlineExceededError) Timeout() bool   { return true }
func (deadlineExceededError) Temporary() bool { return true }

// endless supplies the methods of a context that never ends.
type endless struct{}

func (endless) Deadline() (deadline time.Time, ok bool) { return }
func (endless) Done() <-chan struct{}                   { return nil }
func (endless) Err() error                              { return nil }
func (endless) Value(any) any                           { return nil }

// Programs print contexts with %T, so the types in this package have the names that Go shows.
type (
	backgroundCtx struct{ endless }
	todoCtx       struct{ endless }
)

func (backgroundCtx) String() string { return "context.Background" }
func (todoCtx) String() string       { return "context.TODO" }

// Background returns the context that never ends and has no values.
func Background() Context { return backgroundCtx{} }

// TODO is like Background, and marks a place where the right context is not yet at hand.
func TODO() Context { return todoCtx{} }

func checkParent(parent Context) {
	if parent == nil {
		panic("cannot create context from nil parent")
	}
}

// WithoutCancel returns a context that has parent's values, but never ends.
func WithoutCancel(parent Context) Context {
	checkParent(parent)
	return withoutCancelCtx{parent: parent}
}

type withoutCancelCtx struct {
	endless
	parent Context
}

func (c withoutCancelCtx) String() string { return describe(c.parent) + ".WithoutCancel" }

func (c withoutCancelCtx) Value(key any) any {
	if key == (nearestCancelKey{}) {
		return nil
	}
	return c.parent.Value(key)
}

// WithValue returns a context in which key, which must be comparable, has the value val.
func WithValue(parent Context, key, val any) Context {
	checkParent(parent)
	if key == nil {
		panic("nil key")
	}
	if !typeOf(key).Comparable {
		panic("key is not comparable")
	}
	return &valueCtx{parent, key, val}
}

type valueCtx struct {
	Context
	key, value any
}

func (c *valueCtx) Value(key any) any {
	if c.key == key {
		return c.value
	}
	return c.Context.Value(key)
}

func (c *valueCtx) String() string {
	return describe(c.Context) + ".WithValue(" + describe(c.key) + ", " + describe(c.value) + ")"
}

// describe gives only the type of most values, since reading them could race with their owner.
func describe(v any) string {
	switch v := v.(type) {
	case nil:
		return "<nil>"
	case string:
		return v
	case interface{ String() string }:
		return v.String()
	}
	return typeOf(v).String
}

func typeOf(v any) *abi.Type { return (*abi.Eface)(unsafe.Pointer(&v)).Type }
