package os

import "syscall"
import _ "unsafe" // For go:linkname.

//go:linkname runtime_args runtime.arguments
//go:linkname runtime_beforeExit runtime.beforeExit

func mgo_signal_die(signal int32)

func sigpipe() { mgo_signal_die(int32(syscall.SIGPIPE)) }

// Only Android needs these.
func ignoreSIGSYS()  {}
func restoreSIGSYS() {}
