// Package util has a namesake.
package util

import "example.com/spec/registry"

var _ = registry.Add("a")

type T struct{ n int }

func (T) name() string { return "a" }

func Name(v any) string {
	if named, ok := v.(interface{ name() string }); ok {
		return named.name()
	}
	return "none"
}

func Unnamed() any { return struct{ n int }{} }

func Exported() any { return struct{ N int }{} }
