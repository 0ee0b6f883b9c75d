// Package templatesink lets html/template come between text/template and its output.
package templatesink

import "io"

// A Sink is a writer that gets a template's own text through Write, and its values apart.
type Sink interface {
	io.Writer
	WriteValue(Value) error
}

// A Value is what an action prints.
type Value struct {
	Data    any    // Nil if there is none.
	Builtin string // The built-in function that ends the pipeline, if one does.
}
