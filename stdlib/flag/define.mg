package flag

import "time"

// BoolVar defines a flag that is stored in p, with value as its default.
func (f *FlagSet) BoolVar(p *bool, name string, value bool, usage string) {
	define(f, p, name, value, usage)
}

// Bool defines a flag, and returns where it is stored.
func (f *FlagSet) Bool(name string, value bool, usage string) *bool {
	return define(f, new(bool), name, value, usage)
}

// BoolVar is FlagSet.BoolVar of CommandLine.
func BoolVar(p *bool, name string, value bool, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Bool is FlagSet.Bool of CommandLine.
func Bool(name string, value bool, usage string) *bool { return CommandLine.Bool(name, value, usage) }

// DurationVar defines a flag that is stored in p, with value as its default.
func (f *FlagSet) DurationVar(p *time.Duration, name string, value time.Duration, usage string) {
	define(f, p, name, value, usage)
}

// Duration defines a flag, and returns where it is stored.
func (f *FlagSet) Duration(name string, value time.Duration, usage string) *time.Duration {
	return define(f, new(time.Duration), name, value, usage)
}

// DurationVar is FlagSet.DurationVar of CommandLine.
func DurationVar(p *time.Duration, name string, value time.Duration, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Duration is FlagSet.Duration of CommandLine.
func Duration(name string, value time.Duration, usage string) *time.Duration {
	return CommandLine.Duration(name, value, usage)
}

// Float64Var defines a flag that is stored in p, with value as its default.
func (f *FlagSet) Float64Var(p *float64, name string, value float64, usage string) {
	define(f, p, name, value, usage)
}

// Float64 defines a flag, and returns where it is stored.
func (f *FlagSet) Float64(name string, value float64, usage string) *float64 {
	return define(f, new(float64), name, value, usage)
}

// Float64Var is FlagSet.Float64Var of CommandLine.
func Float64Var(p *float64, name string, value float64, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Float64 is FlagSet.Float64 of CommandLine.
func Float64(name string, value float64, usage string) *float64 {
	return CommandLine.Float64(name, value, usage)
}

// IntVar defines a flag that is stored in p, with value as its default.
func (f *FlagSet) IntVar(p *int, name string, value int, usage string) {
	define(f, p, name, value, usage)
}

// Int defines a flag, and returns where it is stored.
func (f *FlagSet) Int(name string, value int, usage string) *int {
	return define(f, new(int), name, value, usage)
}

// IntVar is FlagSet.IntVar of CommandLine.
func IntVar(p *int, name string, value int, usage string) { define(CommandLine, p, name, value, usage) }

// Int is FlagSet.Int of CommandLine.
func Int(name string, value int, usage string) *int { return CommandLine.Int(name, value, usage) }

// Int64Var defines a flag that is stored in p, with value as its default.
func (f *FlagSet) Int64Var(p *int64, name string, value int64, usage string) {
	define(f, p, name, value, usage)
}

// Int64 defines a flag, and returns where it is stored.
func (f *FlagSet) Int64(name string, value int64, usage string) *int64 {
	return define(f, new(int64), name, value, usage)
}

// Int64Var is FlagSet.Int64Var of CommandLine.
func Int64Var(p *int64, name string, value int64, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Int64 is FlagSet.Int64 of CommandLine.
func Int64(name string, value int64, usage string) *int64 {
	return CommandLine.Int64(name, value, usage)
}

// StringVar defines a flag that is stored in p, with value as its default.
func (f *FlagSet) StringVar(p *string, name string, value string, usage string) {
	define(f, p, name, value, usage)
}

// String defines a flag, and returns where it is stored.
func (f *FlagSet) String(name string, value string, usage string) *string {
	return define(f, new(string), name, value, usage)
}

// StringVar is FlagSet.StringVar of CommandLine.
func StringVar(p *string, name string, value string, usage string) {
	define(CommandLine, p, name, value, usage)
}

// String is FlagSet.String of CommandLine.
func String(name string, value string, usage string) *string {
	return CommandLine.String(name, value, usage)
}

// UintVar defines a flag that is stored in p, with value as its default.
func (f *FlagSet) UintVar(p *uint, name string, value uint, usage string) {
	define(f, p, name, value, usage)
}

// Uint defines a flag, and returns where it is stored.
func (f *FlagSet) Uint(name string, value uint, usage string) *uint {
	return define(f, new(uint), name, value, usage)
}

// UintVar is FlagSet.UintVar of CommandLine.
func UintVar(p *uint, name string, value uint, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Uint is FlagSet.Uint of CommandLine.
func Uint(name string, value uint, usage string) *uint { return CommandLine.Uint(name, value, usage) }

// Uint64Var defines a flag that is stored in p, with value as its default.
func (f *FlagSet) Uint64Var(p *uint64, name string, value uint64, usage string) {
	define(f, p, name, value, usage)
}

// Uint64 defines a flag, and returns where it is stored.
func (f *FlagSet) Uint64(name string, value uint64, usage string) *uint64 {
	return define(f, new(uint64), name, value, usage)
}

// Uint64Var is FlagSet.Uint64Var of CommandLine.
func Uint64Var(p *uint64, name string, value uint64, usage string) {
	define(CommandLine, p, name, value, usage)
}

// Uint64 is FlagSet.Uint64 of CommandLine.
func Uint64(name string, value uint64, usage string) *uint64 {
	return CommandLine.Uint64(name, value, usage)
}
