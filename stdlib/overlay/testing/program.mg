package testing

import (
	"fmt"
	"internal/abi"
	"os"
	"runtime/debug"
	"strings"
	_ "unsafe" // For go:linkname.
)

// What the main package that `mgo test` writes needs; see tools/mgo/test_main.cpp.

//go:linkname mgoIsTestProgram testing.isTestProgram
var mgoIsTestProgram bool

func Testing() bool { return mgoIsTestProgram }

// TestMain may return without exiting, and M then has the result.
func mgoExitCode(m *M) int { return m.exitCode }

// After the tests, mgo also lists the goroutines that they left blocked for good.
func (m *M) after() {
	m.replaced_after()
	if abi.Exploring { // The explorer looks for them itself, once they have had time to end.
		return
	}
	if count, report := debug.LeakedGoroutines(); count > 0 {
		fmt.Fprintf(os.Stderr, "testing: leaked goroutines: %d\n\n%s\n", count, strings.TrimSpace(report))
	}
}
