// Labels survive collections while only a sample that has yet to be read leads to them.

// env: GODEBUG=gcstress=1
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"runtime"
	"runtime/pprof"
	"strings"
	"syscall"
)

func processorTime() int64 {
	var usage syscall.Rusage
	syscall.Getrusage(1 /* RUSAGE_THREAD */, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func spin(context.Context) {
	for end := processorTime() + 200e6; processorTime() < end; {
	}
}

func main() {
	runtime.LockOSThread()
	runtime.SetCPUProfileRate(1000) // This takes samples, but starts no reader.
	pprof.Do(context.Background(), pprof.Labels("job", strings.Repeat("spin", 10)), spin)
	runtime.GC()
	runtime.GC()

	var zipped bytes.Buffer
	pprof.StartCPUProfile(&zipped)
	pprof.StopCPUProfile()
	unzipped, _ := gzip.NewReader(&zipped)
	if profile, _ := io.ReadAll(unzipped); !bytes.Contains(profile, bytes.Repeat([]byte("spin"), 10)) {
		panic("the label is lost")
	}
}
