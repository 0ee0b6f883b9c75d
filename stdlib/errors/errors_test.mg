package errors_test

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

type codeError struct{ code, detail int }

func (e codeError) Error() string        { return fmt.Sprint("code ", e.code) }
func (e codeError) Timeout() bool        { return true }
func (e codeError) Is(target error) bool { return target == errors.ErrUnsupported }

type listError []string

func (listError) Error() string { return "list" }

func (listError) As(target any) bool {
	code, ok := target.(*codeError)
	if ok {
		code.code = 99
	}
	return ok
}

var tree = fmt.Errorf("top: %w", errors.Join(nil, io.EOF, fmt.Errorf("%w and %w", codeError{1, 2}, listError{})))

func TestIsSearchesTheWholeTree(t *testing.T) {
	for _, target := range []error{tree, io.EOF, codeError{1, 2}, errors.ErrUnsupported} {
		if !errors.Is(tree, target) {
			t.Errorf("did not find %v", target)
		}
	}
	for _, target := range []error{nil, errors.New("EOF"), codeError{1, 3}, listError{}} {
		if errors.Is(tree, target) {
			t.Errorf("found %v", target)
		}
	}
}

func TestAsStoresTheFirstMatch(t *testing.T) {
	var code codeError
	var timeout interface{ Timeout() bool }
	var anything any
	var reader io.Reader
	if !errors.As(tree, &code) || code != (codeError{1, 2}) || !errors.As(tree, &timeout) || timeout != code {
		t.Errorf("got %v and %v", code, timeout)
	}
	if !errors.As(tree, &anything) || anything != tree || errors.As(tree, &reader) {
		t.Errorf("got %v and %v", anything, reader)
	}
	if code, ok := errors.AsType[codeError](listError{}); !ok || code.code != 99 {
		t.Errorf("the method As gave %v, %v", code, ok)
	}
	defer func() {
		if got := recover(); got != "errors: *target must be interface or implement error" {
			t.Errorf("panicked with %v", got)
		}
	}()
	errors.As(tree, new(int))
}

func TestJoin(t *testing.T) {
	if tree.Error() != "top: EOF\ncode 1 and list" || errors.Join(nil, nil) != nil || errors.Unwrap(errors.Unwrap(tree)) != nil {
		t.Errorf("%q", tree)
	}
}
