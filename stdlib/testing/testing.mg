// Package testing runs the tests, benchmarks, examples and fuzz seeds that `mgo test` finds in
// _test.mg files, and reports on them in Go's format.
package testing

import (
	"flag"
	"fmt"
	"internal/testmode"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

// InternalTest names a test function for the generated main package.
type InternalTest struct {
	Name string
	F    func(*T)
}

// M is what a TestMain function is given, to run the tests with.
type M struct {
	importPath string
	tests      []InternalTest
	benchmarks []InternalBenchmark
	targets    []InternalFuzzTarget
	examples   []InternalExample
	status     int
}

// MainStart is for the main package that `mgo test` generates.
func MainStart(importPath string, tests []InternalTest, benchmarks []InternalBenchmark,
	targets []InternalFuzzTarget, examples []InternalExample) *M {
	Init()
	return &M{importPath: importPath, tests: tests, benchmarks: benchmarks, targets: targets, examples: examples}
}

// Main is for the main package that `mgo test` generates. It runs the tests, through testMain if
// that is not nil, and exits.
func (m *M) Main(testMain func(*M)) {
	if testMain != nil {
		testMain(m)
	} else {
		m.Run()
	}
	os.Exit(m.status)
}

// Run runs the tests, and returns an exit status.
func (m *M) Run() (code int) {
	if !flag.Parsed() {
		flag.Parse()
	}
	testmode.PanicOnExit0 = options.panicOnExit0
	m.status = m.run()
	testmode.PanicOnExit0 = false
	return m.status
}

func (m *M) run() int {
	if options.parallel < 1 {
		fmt.Fprintln(os.Stderr, "testing: -parallel can only be given a positive integer")
		return 2
	}
	if options.list != "" {
		m.list(compilePattern(options.list, "-test.list"))
		return 0
	}
	if len(options.cpus) == 0 {
		options.cpus = []int{runtime.GOMAXPROCS(0)}
	}
	if !m.runTests() || !runBenchmarks(m.importPath, m.benchmarks) {
		fmt.Println("FAIL")
		return 1
	}
	fmt.Println("PASS")
	return 0
}

func (m *M) list(wanted pattern) {
	show := func(name string) {
		if matched, _ := wanted.match(name); matched {
			fmt.Println(name)
		}
	}
	for _, test := range m.tests {
		show(test.Name)
	}
	for _, benchmark := range m.benchmarks {
		show(benchmark.Name)
	}
	for _, target := range m.targets {
		show(target.Name)
	}
	for _, example := range m.examples {
		show(example.Name)
	}
}

// runTests runs all but the benchmarks, which the time limit does not cover.
func (m *M) runTests() (passed bool) {
	s := newSession(options.run, "-test.run")
	if options.timeout > 0 {
		s.deadline = time.Now().Add(options.timeout)
		defer time.AfterFunc(options.timeout, s.timeOut).Stop()
	}
	for _, procs := range options.cpus {
		runtime.GOMAXPROCS(procs)
		for range options.count {
			s.runTests(m.tests)
			s.runRound(func(root *T) {
				for _, target := range m.targets {
					runSeeds(root, target)
				}
			})
		}
	}
	for _, example := range m.examples {
		s.runExample(example)
	}
	if count, report := debug.LeakedGoroutines(); count > 0 {
		fmt.Fprintf(os.Stderr, "testing: leaked goroutines: %d\n\n%s\n", count, strings.TrimSpace(report))
	}
	if !s.ranAny.Load() && options.bench == "" {
		fmt.Fprintln(os.Stderr, "testing: warning: no tests to run")
	}
	return !s.failedAny.Load()
}

func (s *session) runTests(tests []InternalTest) {
	s.runRound(func(root *T) {
		for _, test := range tests {
			root.Run(test.Name, test.F)
		}
	})
}

// RunTests runs tests apart from any that are running, and reports whether they passed. Names are
// always matched with package regexp, so matchString is not used.
func RunTests(matchString func(pat, str string) (bool, error), tests []InternalTest) (ok bool) {
	s := newSession(options.run, "-test.run")
	s.runTests(tests)
	return !s.failedAny.Load()
}

func (s *session) timeOut() {
	debug.SetTraceback("all")
	panic(fmt.Sprintf("test timed out after %v%s", options.timeout, s.describeRunning()))
}
