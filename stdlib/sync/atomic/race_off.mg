//go:build !race

package atomic

import "unsafe"

func begin(unsafe.Pointer)         {}
func loaded(unsafe.Pointer)        {}
func stored(unsafe.Pointer)        {}
func updated(unsafe.Pointer, bool) {}
