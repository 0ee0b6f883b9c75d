//go:build race

package race

import (
	"runtime"
	"unsafe"
)

func Acquire(addr unsafe.Pointer)      { runtime.RaceAcquire(addr) }
func Release(addr unsafe.Pointer)      { runtime.RaceRelease(addr) }
func ReleaseMerge(addr unsafe.Pointer) { runtime.RaceReleaseMerge(addr) }
func Disable()                         { runtime.RaceDisable() }
func Enable()                          { runtime.RaceEnable() }
func Errors() int                      { return runtime.RaceErrors() }

//mgo:inline
//mgo:wrapper
func Read(addr unsafe.Pointer) { runtime.RaceRead(addr) }

//mgo:inline
//mgo:wrapper
func Write(addr unsafe.Pointer) { runtime.RaceWrite(addr) }

//mgo:inline
//mgo:wrapper
func ReadRange(addr unsafe.Pointer, len int) { runtime.RaceReadRange(addr, len) }

//mgo:inline
//mgo:wrapper
func WriteRange(addr unsafe.Pointer, len int) { runtime.RaceWriteRange(addr, len) }
