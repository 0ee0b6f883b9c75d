// Package log writes messages as lines, each with a header such as the time.
package log

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// The flags that say what a line's header holds.
const (
	Ldate         = 1 << iota // 2009/01/23
	Ltime                     // 01:23:23
	Lmicroseconds             // 01:23:23.123123
	Llongfile                 // /a/b/c/d.go:23
	Lshortfile                // d.go:23
	LUTC                      // The time is not local.
	Lmsgprefix                // The prefix follows the header.
	LstdFlags     = Ldate | Ltime
)

// Logger writes each message in one call of its writer. Goroutines may share one.
type Logger struct {
	lock    sync.Mutex // Guards out and line, and is held while writing.
	out     io.Writer
	line    []byte
	discard atomic.Bool // Whether out is io.Discard.

	// These need no lock, so the writer may use them.
	prefix atomic.Value
	flags  atomic.Int64
}

// New returns a Logger that starts each line with prefix, and then with what flag asks for.
func New(out io.Writer, prefix string, flag int) *Logger {
	l := new(Logger)
	l.SetOutput(out)
	l.SetPrefix(prefix)
	l.SetFlags(flag)
	return l
}

var standard = New(os.Stderr, "", LstdFlags)

// Default returns the logger behind the package's functions, which writes to standard error.
func Default() *Logger { return standard }

// Output writes s as a line. The file and line are those of the caller that is calldepth frames up.
func (l *Logger) Output(calldepth int, s string) error {
	if l.discard.Load() {
		return nil
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	line, prefix, flags := l.line[:0], l.Prefix(), l.Flags()
	if flags&Lmsgprefix == 0 {
		line = append(line, prefix...)
	}
	line = appendTime(line, flags)
	if flags&(Llongfile|Lshortfile) != 0 {
		_, file, number, ok := runtime.Caller(calldepth)
		if !ok {
			file = "???"
		} else if flags&Lshortfile != 0 {
			file = file[strings.LastIndexByte(file, '/')+1:]
		}
		line = append(line, file+":"+strconv.Itoa(number)+": "...)
	}
	if flags&Lmsgprefix != 0 {
		line = append(line, prefix...)
	}
	if line = append(line, s...); len(line) == 0 || line[len(line)-1] != '\n' {
		line = append(line, '\n')
	}
	if cap(line) <= 64<<10 {
		l.line = line
	}
	_, err := l.out.Write(line)
	return err
}

func appendTime(line []byte, flags int) []byte {
	now := time.Now()
	if flags&LUTC != 0 {
		now = now.UTC()
	}
	if flags&Ldate != 0 {
		line = now.AppendFormat(line, "2006/01/02 ")
	}
	if flags&Lmicroseconds != 0 {
		return now.AppendFormat(line, "15:04:05.000000 ")
	}
	if flags&Ltime != 0 {
		return now.AppendFormat(line, "15:04:05 ")
	}
	return line
}

// These three are called straight from an exported function, whose caller is thus three frames up.

func (l *Logger) print(message func() string) {
	if !l.discard.Load() {
		l.Output(3, message())
	}
}

func (l *Logger) fatal(s string) {
	l.Output(3, s)
	os.Exit(1)
}

func (l *Logger) panic(s string) {
	l.Output(3, s)
	panic(s)
}

// Flags returns the flags.
func (l *Logger) Flags() int { return int(l.flags.Load()) }

// SetFlags sets the flags.
func (l *Logger) SetFlags(flags int) { l.flags.Store(int64(flags)) }

// Prefix returns the prefix.
func (l *Logger) Prefix() string {
	prefix, _ := l.prefix.Load().(string)
	return prefix
}

// SetPrefix sets the prefix.
func (l *Logger) SetPrefix(prefix string) { l.prefix.Store(prefix) }

// Writer returns the destination.
func (l *Logger) Writer() io.Writer {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.out
}

// SetOutput sets the destination.
func (l *Logger) SetOutput(out io.Writer) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.out = out
	l.discard.Store(out == io.Discard)
}

// Print logs in the manner of fmt.Print.
func (l *Logger) Print(v ...any) { l.print(func() string { return fmt.Sprint(v...) }) }

// Printf logs in the manner of fmt.Printf.
func (l *Logger) Printf(format string, v ...any) {
	l.print(func() string { return fmt.Sprintf(format, v...) })
}

// Println logs in the manner of fmt.Println.
func (l *Logger) Println(v ...any) { l.print(func() string { return fmt.Sprintln(v...) }) }

// Fatal logs in the manner of fmt.Print, and exits with status 1.
func (l *Logger) Fatal(v ...any) { l.fatal(fmt.Sprint(v...)) }

// Fatalf logs in the manner of fmt.Printf, and exits with status 1.
func (l *Logger) Fatalf(format string, v ...any) { l.fatal(fmt.Sprintf(format, v...)) }

// Fatalln logs in the manner of fmt.Println, and exits with status 1.
func (l *Logger) Fatalln(v ...any) { l.fatal(fmt.Sprintln(v...)) }

// Panic logs in the manner of fmt.Print, and panics with the message.
func (l *Logger) Panic(v ...any) { l.panic(fmt.Sprint(v...)) }

// Panicf logs in the manner of fmt.Printf, and panics with the message.
func (l *Logger) Panicf(format string, v ...any) { l.panic(fmt.Sprintf(format, v...)) }

// Panicln logs in the manner of fmt.Println, and panics with the message.
func (l *Logger) Panicln(v ...any) { l.panic(fmt.Sprintln(v...)) }
