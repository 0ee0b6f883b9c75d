//go:build go1.22

package main

// The line above gives this file a version of its own.
func count[T any](seq func(func() bool)) {
	for range 3 {
	}
	for range seq { // ERROR "requires go1.23 or later"
	}
}
