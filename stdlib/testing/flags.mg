package testing

import (
	"errors"
	"flag"
	"internal/testmode"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// options holds the values of the -test flags.
var options = struct {
	registered bool

	run, skip, list, bench           string
	verbose, short, failFast, memory bool
	fullPath, panicOnExit0           bool
	count                            uint
	parallel                         int
	timeout                          time.Duration
	benchTime                        budget
	cpus                             []int
}{benchTime: budget{duration: time.Second}}

// A budget says how long a benchmark runs: so many iterations if that is set, or else so long.
type budget struct {
	duration   time.Duration
	iterations int
}

func (b *budget) String() string {
	if b.iterations > 0 {
		return strconv.Itoa(b.iterations) + "x"
	}
	return b.duration.String()
}

func (b *budget) Set(text string) error {
	var err error
	*b = budget{}
	if count, ok := strings.CutSuffix(text, "x"); ok {
		b.iterations, err = strconv.Atoi(count)
	} else {
		b.duration, err = time.ParseDuration(text)
	}
	if err != nil || b.iterations <= 0 && b.duration <= 0 {
		return errors.New("want a duration such as 2s, or a count such as 100x")
	}
	return nil
}

func setCPUs(list string) error {
	options.cpus = nil
	for _, field := range strings.Split(list, ",") {
		if field = strings.TrimSpace(field); field == "" {
			continue
		}
		n, err := strconv.Atoi(field)
		if err != nil || n <= 0 {
			return errors.New("want positive numbers, such as 1,2,4")
		}
		options.cpus = append(options.cpus, n)
	}
	return nil
}

// Init registers the -test flags. A test program has done so before any test runs.
func Init() {
	o := &options
	if o.registered {
		return
	}
	o.registered = true
	flag.StringVar(&o.run, "test.run", "", "run only the tests and examples that match `regexp`")
	flag.StringVar(&o.skip, "test.skip", "", "leave out whatever matches `regexp`")
	flag.StringVar(&o.list, "test.list", "", "list whatever matches `regexp`, and run nothing")
	flag.StringVar(&o.bench, "test.bench", "", "run the benchmarks that match `regexp`")
	flag.BoolVar(&o.verbose, "test.v", false, "show each test, and all that it logs")
	flag.BoolVar(&o.short, "test.short", false, "tell long tests to cut themselves short")
	flag.BoolVar(&o.failFast, "test.failfast", false, "start no test after the first failure")
	flag.BoolVar(&o.memory, "test.benchmem", false, "report benchmarks' allocations")
	flag.BoolVar(&o.fullPath, "test.fullpath", false, "show whole file paths in messages")
	flag.BoolVar(&o.panicOnExit0, "test.paniconexit0", false, "panic if a test calls os.Exit(0)")
	flag.UintVar(&o.count, "test.count", 1, "run each test and benchmark `n` times")
	flag.IntVar(&o.parallel, "test.parallel", runtime.GOMAXPROCS(0), "run at most `n` parallel tests at once")
	flag.DurationVar(&o.timeout, "test.timeout", 0, "panic after `d`; 0 means never")
	flag.Var(&o.benchTime, "test.benchtime", "run each benchmark for `d`, or so many times as in 100x")
	flag.Func("test.cpu", "`list` of GOMAXPROCS values to run with", setCPUs)
}

func requireFlags(function string) {
	if !options.registered {
		panic("testing: " + function + " called before Init")
	}
	if !flag.Parsed() {
		panic("testing: " + function + " called before Parse")
	}
}

// Short reports whether -test.short is set.
func Short() bool {
	requireFlags("Short")
	return options.short
}

// Verbose reports whether -test.v is set.
func Verbose() bool {
	requireFlags("Verbose")
	return options.verbose
}

// Testing reports whether this program was built by `mgo test`.
func Testing() bool { return testmode.Enabled }

// CoverMode returns "", since mgo does not measure coverage.
func CoverMode() string { return "" }

// Coverage returns 0, since mgo does not measure coverage.
func Coverage() float64 { return 0 }
