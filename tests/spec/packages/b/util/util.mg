// Package util shares its name, and the names in it, with another package.
package util

import "example.com/spec/registry"

type T struct{ n int }

func init()            { registry.Add("b") }
func (T) name() string { return "b" }
func Name(v any) string {
	return v.(interface{ name() string }).name()
}
func Unnamed() any { return struct{ n int }{} }
