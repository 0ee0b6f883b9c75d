//go:build !race

package atomic

import "unsafe"

func storing(unsafe.Pointer) {}
func loaded(unsafe.Pointer)  {}
func updated(unsafe.Pointer) {}
