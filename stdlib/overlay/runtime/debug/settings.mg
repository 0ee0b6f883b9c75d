package debug

import _ "unsafe" // For go:linkname.

func mgo_set_traceback(level string)
func mgo_set_max_threads(limit int) int
func mgo_set_max_stack(bytes int) int

func SetTraceback(level string)     { mgo_set_traceback(level) }
func setMaxThreads(threads int) int { return mgo_set_max_threads(threads) }
func setMaxStack(bytes int) int     { return mgo_set_max_stack(bytes) }

//go:linkname setPanicOnFault runtime.setPanicOnFault
//go:linkname runtime_setCrashFD runtime.setCrashFD

//go:linkname mgoModuleInfo runtime.modinfo
var mgoModuleInfo string

// The caller drops 16 bytes at each end, by which tools find the text in Go's executables.
func modinfo() string {
	const mark = "................"
	return mark + mgoModuleInfo + mark
}
