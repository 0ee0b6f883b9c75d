package log

import (
	"fmt"
	"io"
)

// Output calls Output of the default logger.
func Output(calldepth int, s string) error { return standard.Output(calldepth+1, s) }

// Flags returns the default logger's flags.
func Flags() int { return standard.Flags() }

// SetFlags sets the default logger's flags.
func SetFlags(flags int) { standard.SetFlags(flags) }

// Prefix returns the default logger's prefix.
func Prefix() string { return standard.Prefix() }

// SetPrefix sets the default logger's prefix.
func SetPrefix(prefix string) { standard.SetPrefix(prefix) }

// Writer returns the default logger's destination.
func Writer() io.Writer { return standard.Writer() }

// SetOutput sets the default logger's destination.
func SetOutput(out io.Writer) { standard.SetOutput(out) }

// Print is Logger.Print of the default logger.
func Print(v ...any) { standard.print(func() string { return fmt.Sprint(v...) }) }

// Printf is Logger.Printf of the default logger.
func Printf(format string, v ...any) {
	standard.print(func() string { return fmt.Sprintf(format, v...) })
}

// Println is Logger.Println of the default logger.
func Println(v ...any) { standard.print(func() string { return fmt.Sprintln(v...) }) }

// Fatal is Logger.Fatal of the default logger.
func Fatal(v ...any) { standard.fatal(fmt.Sprint(v...)) }

// Fatalf is Logger.Fatalf of the default logger.
func Fatalf(format string, v ...any) { standard.fatal(fmt.Sprintf(format, v...)) }

// Fatalln is Logger.Fatalln of the default logger.
func Fatalln(v ...any) { standard.fatal(fmt.Sprintln(v...)) }

// Panic is Logger.Panic of the default logger.
func Panic(v ...any) { standard.panic(fmt.Sprint(v...)) }

// Panicf is Logger.Panicf of the default logger.
func Panicf(format string, v ...any) { standard.panic(fmt.Sprintf(format, v...)) }

// Panicln is Logger.Panicln of the default logger.
func Panicln(v ...any) { standard.panic(fmt.Sprintln(v...)) }
