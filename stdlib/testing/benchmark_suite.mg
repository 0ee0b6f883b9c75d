package testing

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// InternalBenchmark names a benchmark function for the generated main package.
type InternalBenchmark struct {
	Name string
	F    func(b *B)
}

// A benchmarkSuite lays out the table of results.
type benchmarkSuite struct {
	heading   string // Printed before the first result.
	nameWidth int
	cpus      []int
	count     uint
	results   []BenchmarkResult
}

func runBenchmarks(importPath string, benchmarks []InternalBenchmark) (passed bool) {
	if options.bench == "" {
		return true
	}
	s := newSession(options.bench, "-test.bench")
	root := &B{suite: &benchmarkSuite{heading: heading(importPath), cpus: options.cpus, count: options.count}}
	root.init(s, nil, "")
	for _, benchmark := range benchmarks {
		if admitted, _ := s.filter.admits(benchmark.Name); admitted {
			root.suite.makeRoom(benchmark.Name)
		}
	}
	for _, benchmark := range benchmarks {
		root.Run(benchmark.Name, benchmark.F)
	}
	return !root.Failed()
}

// Benchmark measures one function, outside `mgo test`. The times of its sub-benchmarks are added up.
func Benchmark(f func(b *B)) BenchmarkResult {
	root := &B{suite: &benchmarkSuite{cpus: []int{runtime.GOMAXPROCS(0)}, count: 1}}
	root.init(&session{out: io.Discard}, nil, "")
	root.Run("", f)
	if len(root.suite.results) == 1 {
		return root.suite.results[0]
	}
	var sum BenchmarkResult
	for _, result := range root.suite.results {
		sum.addOneIterationOf(result)
	}
	return sum
}

func heading(importPath string) string {
	text := "goos: " + runtime.GOOS + "\ngoarch: " + runtime.GOARCH + "\npkg: " + importPath + "\n"
	info, _ := os.ReadFile("/proc/cpuinfo")
	if _, rest, ok := strings.Cut(string(info), "model name\t: "); ok {
		model, _, _ := strings.Cut(rest, "\n")
		text += "cpu: " + model + "\n"
	}
	return text
}

func withProcs(name string, procs int) string {
	if procs == 1 {
		return name
	}
	return name + "-" + strconv.Itoa(procs)
}

func (suite *benchmarkSuite) makeRoom(name string) {
	suite.nameWidth = max(suite.nameWidth, len(withProcs(name, slices.Max(suite.cpus)))+1)
}

// Run measures f as a sub-benchmark, and reports whether it passed. Its parent is then not measured itself.
func (b *B) Run(name string, f func(b *B)) bool {
	b.hasSubs = true
	name = b.childName(name)
	admitted, partial := b.session.filter.admits(name)
	if !admitted {
		return true
	}
	sub := &B{function: f, suite: b.suite, showMemory: b.showMemory || options.memory}
	sub.init(b.session, &b.common, name)
	b.session.print(name, b.suite.heading)
	b.suite.heading = ""
	if b.session.verbose {
		b.session.print(name, name+"\n")
	}

	// The first run finds out whether it has sub-benchmarks.
	runtime.GOMAXPROCS(b.suite.cpus[0])
	sub.runOnce(1)
	if sub.hasSubs || partial || sub.Failed() || sub.Skipped() {
		sub.reportLog(name)
	} else {
		sub.measureAll()
	}
	return !sub.Failed()
}

func (b *B) measureAll() {
	suite := b.suite
	if len(b.name) >= suite.nameWidth-2 {
		suite.makeRoom(b.name + indent + indent) // With room for its siblings, whose names are not known yet.
	}
	for i, procs := range suite.cpus {
		for round := range suite.count {
			name := withProcs(b.name, procs)
			runtime.GOMAXPROCS(procs)
			if i > 0 || round > 0 {
				b.runOnce(1)
			}
			result := b.measure()
			if b.Failed() || b.Skipped() {
				b.reportLog(name)
				return
			}
			suite.results = append(suite.results, result)
			line := fmt.Sprintf("%-*s\t%v", suite.nameWidth, name, result)
			if b.showMemory {
				line += "\t" + result.MemString()
			}
			b.session.print(b.name, line+"\n")
			b.reportLog(name)
		}
	}
}

func (b *B) reportLog(name string) {
	switch log := b.takeLog(); {
	case b.Failed():
		b.session.print(b.name, "--- FAIL: "+name+"\n"+log)
	case b.Skipped() && b.session.verbose:
		b.session.print(b.name, "--- SKIP: "+name+"\n"+log)
	case !b.Skipped() && log != "":
		b.session.print(b.name, "--- BENCH: "+name+"\n"+log)
	}
}
