// Package errors makes errors and searches the trees that wrapping them builds.
//
// An error wraps others by having a method Unwrap() error or Unwrap() []error.
package errors

import (
	"internal/abi"
	"unsafe"
)

// ErrUnsupported says that an operation cannot be done here at all.
var ErrUnsupported = New("unsupported operation")

// New returns an error with the given text that is equal to no other.
func New(text string) error { return &errorString{text} }

type errorString struct{ s string }

func (e *errorString) Error() string { return e.s }

// Join returns an error that wraps those of errs that are not nil, or nil if there are none.
// Its text has a line for each.
func Join(errs ...error) error {
	var kept []error
	for _, err := range errs {
		if err != nil {
			kept = append(kept, err)
		}
	}
	if kept == nil {
		return nil
	}
	return &joinError{kept}
}

type joinError struct{ errs []error }

func (e *joinError) Unwrap() []error { return e.errs }

func (e *joinError) Error() string {
	var text []byte
	for _, err := range e.errs {
		text = append(append(text, err.Error()...), '\n')
	}
	return string(text[:len(text)-1])
}

// Unwrap returns the one error that err wraps, or nil. It does not look into a Join.
func Unwrap(err error) error {
	if wrapper, ok := err.(interface{ Unwrap() error }); ok {
		return wrapper.Unwrap()
	}
	return nil
}

// search visits err and all that it wraps, depth first, until one matches.
func search(err error, matches func(error) bool) bool {
	for err != nil {
		if matches(err) {
			return true
		}
		switch wrapper := err.(type) {
		case interface{ Unwrap() error }:
			err = wrapper.Unwrap()
		case interface{ Unwrap() []error }:
			for _, child := range wrapper.Unwrap() {
				if search(child, matches) {
					return true
				}
			}
			return false
		default:
			return false
		}
	}
	return false
}

// Is reports whether an error in err's tree equals target, or has a method Is that accepts it.
func Is(err, target error) bool {
	if err == nil || target == nil {
		return err == target
	}
	comparable := abi.Unpack(target).Type.Comparable()
	return search(err, func(err error) bool {
		if comparable && err == target {
			return true
		}
		custom, ok := err.(interface{ Is(error) bool })
		return ok && custom.Is(target)
	})
}

// AsType returns the first error in err's tree that has type E, or that a method As can turn into one.
func AsType[E error](err error) (E, bool) {
	var result E
	found := search(err, func(err error) (ok bool) {
		if result, ok = err.(E); ok {
			return true
		}
		custom, ok := err.(interface{ As(any) bool })
		return ok && custom.As(&result)
	})
	return result, found
}

// As is like AsType, but stores the error through target, which must point to an interface or to
// a type that implements error.
func As(err error, target any) bool {
	if err == nil {
		return false
	}
	pointer := abi.Unpack(target)
	if pointer.Type == nil {
		panic("errors: target cannot be nil")
	}
	if pointer.Type.Kind != abi.Pointer || pointer.Data == nil {
		panic("errors: target must be a non-nil pointer")
	}
	want := pointer.Type.Element()
	if want.Kind != abi.Interface && findItab(abi.TypeFor[error]().Interface(), want) == nil {
		panic("errors: *target must be interface or implement error")
	}
	return search(err, func(err error) bool {
		if store(pointer.Data, want, abi.Unpack(err)) {
			return true
		}
		custom, ok := err.(interface{ As(any) bool })
		return ok && custom.As(target)
	})
}

// store assigns value to the variable of type t at to, if the types allow it.
func store(to unsafe.Pointer, t *abi.Type, value abi.Eface) bool {
	switch {
	case t == value.Type && t.Direct():
		*(*unsafe.Pointer)(to) = value.Data
	case t == value.Type:
		mgo_move(to, value.Data, t.Size, t.Layout)
	case t.Kind != abi.Interface:
		return false
	case len(t.Interface().Methods) == 0:
		*(*abi.Eface)(to) = value
	default:
		itab := findItab(t.Interface(), value.Type)
		if itab == nil {
			return false
		}
		*(*abi.Iface)(to) = abi.Iface{Itab: itab, Data: value.Data}
	}
	return true
}

//go:linkname findItab runtime.findItab
func findItab(i *abi.InterfaceType, t *abi.Type) *abi.Itab

func mgo_move(to, from unsafe.Pointer, size uintptr, layout *abi.Layout)
