package flag

import (
	"encoding"
	"fmt"
	"os"
)

// CommandLine holds the flags of the program itself.
var CommandLine = NewFlagSet(programName(), ExitOnError)

// Usage is called when the command line is wrong. A program may replace it.
var Usage = func() {
	fmt.Fprintf(CommandLine.Output(), "Usage of %s:\n", programName())
	PrintDefaults()
}

func init() { CommandLine.Usage = func() { Usage() } }

func programName() string {
	if len(os.Args) == 0 {
		return ""
	}
	return os.Args[0]
}

// Parse parses the program's arguments, after all flags are defined.
func Parse() { CommandLine.Parse(os.Args[1:]) }

// Arg is FlagSet.Arg of CommandLine.
func Arg(i int) string { return CommandLine.Arg(i) }

// Args is FlagSet.Args of CommandLine.
func Args() []string { return CommandLine.Args() }

// NArg is FlagSet.NArg of CommandLine.
func NArg() int { return CommandLine.NArg() }

// NFlag is FlagSet.NFlag of CommandLine.
func NFlag() int { return CommandLine.NFlag() }

// Parsed is FlagSet.Parsed of CommandLine.
func Parsed() bool { return CommandLine.Parsed() }

// Lookup is FlagSet.Lookup of CommandLine.
func Lookup(name string) *Flag { return CommandLine.Lookup(name) }

// Set is FlagSet.Set of CommandLine.
func Set(name, value string) error { return CommandLine.Set(name, value) }

// PrintDefaults is FlagSet.PrintDefaults of CommandLine.
func PrintDefaults() { CommandLine.PrintDefaults() }

// Visit is FlagSet.Visit of CommandLine.
func Visit(fn func(*Flag)) { CommandLine.Visit(fn) }

// VisitAll is FlagSet.VisitAll of CommandLine.
func VisitAll(fn func(*Flag)) { CommandLine.VisitAll(fn) }

// Var is FlagSet.Var of CommandLine.
func Var(value Value, name string, usage string) { CommandLine.Var(value, name, usage) }

// Func is FlagSet.Func of CommandLine.
func Func(name, usage string, fn func(string) error) { CommandLine.Func(name, usage, fn) }

// BoolFunc is FlagSet.BoolFunc of CommandLine.
func BoolFunc(name, usage string, fn func(string) error) { CommandLine.BoolFunc(name, usage, fn) }

// TextVar is FlagSet.TextVar of CommandLine.
func TextVar(p encoding.TextUnmarshaler, name string, value encoding.TextMarshaler, usage string) {
	CommandLine.TextVar(p, name, value, usage)
}
