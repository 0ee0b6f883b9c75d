package cfile

import _ "unsafe" // For go:linkname.

//go:linkname getCovCounterList internal/coverage/rtcov.mgoCounterList

//go:linkname mgoSetExitHook runtime.setExitHook
func mgoSetExitHook(hook func())

// InitHook has the counters written to $GOCOVERDIR when the program ends. What describes them is written at once, except
// by a test program, which does both by itself unless its TestMain is playing some other program.
func InitHook(istest bool) {
	if !istest {
		emitMetaData()
	}
	mgoSetExitHook(func() {
		if istest {
			emitMetaData()
		}
		emitCounterData()
	})
}
