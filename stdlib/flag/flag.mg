// Package flag parses command lines.
//
// A flag is written -name, -name=value or, unless it is boolean, -name value. Two dashes do as well as
// one. The flags end before the first other argument, or after "--".
package flag

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// ErrHelp is the result of parsing -help or -h when no such flag is defined.
var ErrHelp = errors.New("flag: help requested")

// ErrorHandling says what Parse does about a mistake.
type ErrorHandling int

// The kinds of ErrorHandling.
const (
	ContinueOnError ErrorHandling = iota // Return it.
	ExitOnError                          // Exit with status 2, or 0 for ErrHelp.
	PanicOnError
)

// Flag is a defined flag.
type Flag struct {
	Name     string
	Usage    string
	Value    Value
	DefValue string // The default, as text.
}

// FlagSet is a set of flags. The zero value has no name, and continues on error.
type FlagSet struct {
	// Usage is called after a mistake is reported.
	Usage func()

	name           string
	handling       ErrorHandling
	output         io.Writer
	defined, given map[string]*Flag
	args           []string
	parsed         bool
}

// NewFlagSet returns an empty set.
func NewFlagSet(name string, errorHandling ErrorHandling) *FlagSet {
	f := &FlagSet{name: name, handling: errorHandling}
	f.Usage = f.printUsage
	return f
}

// Init sets the name and the handling of errors.
func (f *FlagSet) Init(name string, errorHandling ErrorHandling) {
	f.name, f.handling = name, errorHandling
}

// Name returns the set's name.
func (f *FlagSet) Name() string { return f.name }

// ErrorHandling returns what Parse does about a mistake.
func (f *FlagSet) ErrorHandling() ErrorHandling { return f.handling }

// SetOutput says where messages go.
func (f *FlagSet) SetOutput(output io.Writer) { f.output = output }

// Output returns where messages go, which by default is standard error.
func (f *FlagSet) Output() io.Writer { return cmp.Or[io.Writer](f.output, os.Stderr) }

// Parsed reports whether Parse has been called.
func (f *FlagSet) Parsed() bool { return f.parsed }

// Args returns the arguments that follow the flags.
func (f *FlagSet) Args() []string { return f.args }

// NArg returns the number of those arguments.
func (f *FlagSet) NArg() int { return len(f.args) }

// Arg returns one of those arguments, or "" if there are not so many.
func (f *FlagSet) Arg(i int) string {
	if 0 <= i && i < len(f.args) {
		return f.args[i]
	}
	return ""
}

// NFlag returns the number of flags that have been set.
func (f *FlagSet) NFlag() int { return len(f.given) }

// Lookup returns a flag, or nil.
func (f *FlagSet) Lookup(name string) *Flag { return f.defined[name] }

// VisitAll calls fn with each flag, in the order of their names.
func (f *FlagSet) VisitAll(fn func(*Flag)) { visit(f.defined, fn) }

// Visit is VisitAll for only the flags that have been set.
func (f *FlagSet) Visit(fn func(*Flag)) { visit(f.given, fn) }

func visit(flags map[string]*Flag, fn func(*Flag)) {
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		fn(flags[name])
	}
}

// Var defines a flag that is held by value. It panics if the name is taken, or could not be parsed.
func (f *FlagSet) Var(value Value, name string, usage string) {
	var problem string
	switch {
	case strings.HasPrefix(name, "-"):
		problem = fmt.Sprintf("flag %q begins with -", name)
	case strings.Contains(name, "="):
		problem = fmt.Sprintf("flag %q contains =", name)
	case f.defined[name] != nil:
		problem = strings.TrimPrefix(f.name+" flag redefined: "+name, " ")
	default:
		if f.defined == nil {
			f.defined, f.given = map[string]*Flag{}, map[string]*Flag{}
		}
		f.defined[name] = &Flag{name, usage, value, value.String()}
		return
	}
	fmt.Fprintln(f.Output(), problem)
	panic(problem)
}

// Set sets a flag, as the command line would.
func (f *FlagSet) Set(name, value string) error {
	flag := f.defined[name]
	if flag == nil {
		return errors.New("no such flag -" + name)
	}
	err := flag.Value.Set(value)
	if err == nil {
		f.given[name] = flag
	}
	return err
}

// Parse sets the flags from arguments, which do not include the command's name.
func (f *FlagSet) Parse(arguments []string) error {
	f.parsed, f.args = true, arguments
	for len(f.args) > 0 && len(f.args[0]) > 1 && f.args[0][0] == '-' {
		if f.args[0] == "--" {
			f.next()
			break
		}
		if err := f.parseFlag(); err != nil {
			return f.fail(err)
		}
	}
	return nil
}

func (f *FlagSet) next() (argument string) {
	argument, f.args = f.args[0], f.args[1:]
	return argument
}

func (f *FlagSet) parseFlag() error {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(f.args[0][1:], "-"), "=")
	if name == "" || name[0] == '-' {
		return errors.New("bad flag syntax: " + f.args[0])
	}
	f.next()
	flag := f.defined[name]
	complaint := "invalid value %q for flag -%s: %v"
	switch {
	case flag == nil && (name == "h" || name == "help"):
		return ErrHelp
	case flag == nil:
		return errors.New("flag provided but not defined: -" + name)
	case isBoolean(flag.Value) && hasValue:
		complaint = "invalid boolean value %q for -%s: %v"
	case isBoolean(flag.Value):
		value, complaint = "true", "invalid boolean flag %[2]s: %v"
	case !hasValue && len(f.args) == 0:
		return errors.New("flag needs an argument: -" + name)
	case !hasValue:
		value = f.next()
	}
	if err := f.Set(name, value); err != nil {
		return fmt.Errorf(complaint, value, name, err)
	}
	return nil
}

func (f *FlagSet) fail(err error) error {
	status := 0
	if err != ErrHelp {
		fmt.Fprintln(f.Output(), err)
		status = 2
	}
	if f.Usage != nil {
		f.Usage()
	} else {
		f.printUsage()
	}
	switch f.handling {
	case ExitOnError:
		os.Exit(status)
	case PanicOnError:
		panic(err)
	}
	return err
}
