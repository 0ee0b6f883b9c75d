package syscall

import _ "unsafe" // For go:linkname.

func mgo_exit(status int32)
func mgo_walltime() int64

//go:linkname mgoEnvironment runtime.environment
func mgoEnvironment() []string

//go:linkname mgoVariableChanged runtime.variableChanged
func mgoVariableChanged(name, value string)

func runtime_envs() []string             { return mgoEnvironment() }
func runtimeSetenv(name, value string)   { mgoVariableChanged(name, value) }
func runtimeUnsetenv(name string)        { mgoVariableChanged(name, "") }
func runtimeClearenv(env map[string]int) { mgoVariableChanged("GODEBUG", "") }

func Exit(code int)    { mgo_exit(int32(code)) }
func Getpagesize() int { return 4096 }

func gettimeofday(tv *Timeval) Errno {
	if now := mgo_walltime(); tv != nil {
		*tv = Timeval{Sec: now / 1e9, Usec: now % 1e9 / 1e3}
	}
	return 0
}
