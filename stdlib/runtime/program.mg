package runtime

import (
	"internal/abi"
	"unsafe"
)

// What the program was built from, and what it was started with.

// The build gives these their values, through variables of a generated package that have their symbols.
//
//go:linkname godebugDefault
//go:linkname modinfo
//go:linkname defaultGOROOT
//go:linkname libraryFolder
//go:linkname buildVersion
var (
	godebugDefault string // The GODEBUG settings that go.mod and //go:debug choose.
	modinfo        string // What debug.ParseBuildInfo reads.
	defaultGOROOT  string
	libraryFolder  string // Set if the program's own files have absolute paths. It makes the library's absolute too.
	buildVersion   string
)

// Version returns the release of Go whose library the program has.
func Version() string {
	if buildVersion == "" {
		return "go1.26"
	}
	return buildVersion
}

// GOROOT returns the root of the Go tree: $GOROOT if that was set, or else the one that the build used.
func GOROOT() string {
	if root := startingVariable("GOROOT"); root != "" {
		return root
	}
	return defaultGOROOT
}

// exitHook writes the counters of a program that is built for coverage. It is set during initialisation.
var exitHook func()

func setExitHook(hook func()) { exitHook = hook }

// beforeExit is called when main returns, and by os.Exit.
func beforeExit(code int) {
	if exitHook != nil {
		exitHook()
	}
	stepBeforeExit(code)
}

func mgo_arguments() **byte
func mgo_environment() **byte

// untilNil returns an array's elements before the first nil.
func untilNil(array **byte) []*byte {
	count := 0
	for unsafe.Slice(array, count+1)[count] != nil {
		count++
	}
	return unsafe.Slice(array, count)
}

func fromCStrings(array **byte) []string {
	pointers := untilNil(array)
	list := make([]string, len(pointers))
	for i, p := range pointers {
		list[i] = fromCString(p)
	}
	return list
}

func arguments() []string   { return fromCStrings(mgo_arguments()) }
func environment() []string { return fromCStrings(mgo_environment()) }

// getAuxv returns the kernel's auxiliary vector, which follows the environment. x/sys borrows it.
func getAuxv() []uintptr {
	start := (*uintptr)(unsafe.Add(unsafe.Pointer(mgo_environment()), (len(untilNil(mgo_environment()))+1)*8))
	count := 0
	for unsafe.Slice(start, count+1)[count] != 0 {
		count += 2
	}
	return unsafe.Slice(start, count)
}

// valueOf returns what follows "name=" in an entry.
func valueOf(entry, name string) (value string, ok bool) {
	if len(entry) > len(name) && entry[:len(name)] == name && entry[len(name)] == '=' {
		return entry[len(name)+1:], true
	}
	return "", false
}

func startingVariable(name string) string {
	for _, p := range untilNil(mgo_environment()) {
		if value, ok := valueOf(fromCString(p), name); ok {
			return value
		}
	}
	return ""
}

var (
	godebugChanged *string                            // $GODEBUG, once the program has set it.
	godebugUpdate  func(defaults, environment string) // Tells the library. It is set during initialisation.
)

func godebugVariable() string {
	if changed := abi.AtomicLoad(&godebugChanged); changed != nil {
		return *changed
	}
	return startingVariable("GODEBUG")
}

// godebugSetting returns the last value that the defaults and then $GODEBUG give to a setting.
func godebugSetting(name string) (value string) {
	settings := godebugDefault + "," + godebugVariable() + ","
	for start, i := 0, 0; i < len(settings); i++ {
		if settings[i] == ',' {
			if found, ok := valueOf(settings[start:i], name); ok {
				value = found
			}
			start = i + 1
		}
	}
	return value
}

func watchGodebug(update func(defaults, environment string)) {
	godebugUpdate = update
	update(godebugDefault, godebugVariable())
}

// variableChanged is called with package syscall's lock on the environment held.
func variableChanged(name, value string) {
	if name == "GODEBUG" {
		abi.AtomicSwap(&godebugChanged, &value)
		if godebugUpdate != nil {
			godebugUpdate(godebugDefault, value)
		}
	}
}
