package cpu

import _ "unsafe" // For go:linkname.

//go:linkname mgoGodebug runtime.godebugVariable
func mgoGodebug() string

// Go leaves this to its runtime.
func init() { Initialize(mgoGodebug()) }
