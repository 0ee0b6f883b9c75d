package os

import "syscall"
import _ "unsafe" // For go:linkname.

//go:linkname runtime_args runtime.arguments

func mgo_signal_die(signal int32)

func sigpipe() { mgo_signal_die(int32(syscall.SIGPIPE)) }

// This is where Go writes out coverage.
func runtime_beforeExit(exitCode int) {}

// Only Android needs these.
func ignoreSIGSYS()  {}
func restoreSIGSYS() {}
