//go:build !race

package runtime

import "unsafe"

const raceEnabled = false

func raceRead(unsafe.Pointer)               {}
func raceWrite(unsafe.Pointer)              {}
func raceReadRange(unsafe.Pointer, uintptr) {}
func raceAcquireAll()                       {}
