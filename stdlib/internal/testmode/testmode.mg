// Package testmode tells the library whether it is running inside a test program.
package testmode

// Enabled is set in a program that `mgo test` built.
var Enabled bool

// PanicOnExit0 is set while tests run, when os.Exit(0) would pass the remaining ones off as successes.
var PanicOnExit0 bool
