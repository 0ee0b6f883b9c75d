// A processor profile shows inlined calls as lines of one location, and the caller of a function that has no frame. It
// has the labels of goroutines that inherited them, on a thread that started after it, and names the runtime's C++.
// RUN: %mgo run %s | FileCheck %s --implicit-check-not=only
//
// CHECK: job=spin main.inner+main.leaf main.caller
// CHECK: runtime.memmove main.copier
// CHECK: cpu profiling already in use
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"runtime/pprof"
	"strings"
)

var state uint64
var from, to = make([]byte, 1<<20), make([]byte, 1<<20)

func inner() { state = state*6364136223846793005 + state>>7 + 1 }

//go:noinline
func leaf() {
	for range 20_000_000 {
		inner()
	}
}

//go:noinline
func caller() { leaf(); state++ }

//go:noinline
func copier(size int) {
	for range 300 {
		copy(to, from[:size])
	}
}

// A message is a protocol buffer, by the numbers of its fields.
type message struct {
	numbers map[uint64][]uint64
	bytes   map[uint64][][]byte
}

func parse(data []byte) message {
	m := message{map[uint64][]uint64{}, map[uint64][][]byte{}}
	for len(data) > 0 {
		key, n := binary.Uvarint(data)
		value, k := binary.Uvarint(data[n:])
		if data = data[n+k:]; key&7 == 0 {
			m.numbers[key>>3] = append(m.numbers[key>>3], value)
		} else {
			m.bytes[key>>3], data = append(m.bytes[key>>3], data[:value]), data[value:]
		}
	}
	return m
}

// samples has a line for each: its labels and then its locations, in which + joins the inlined calls.
func samples(file io.Reader) (text string) {
	unzipped, _ := gzip.NewReader(file)
	data, _ := io.ReadAll(unzipped)
	profile := parse(data)
	words := profile.bytes[6]
	functions, locations := map[uint64]string{}, map[uint64]string{}
	for _, data := range profile.bytes[5] {
		function := parse(data)
		functions[function.numbers[1][0]] = string(words[function.numbers[2][0]])
	}
	for _, data := range profile.bytes[4] {
		var names []string
		for _, line := range parse(data).bytes[4] {
			names = append(names, functions[parse(line).numbers[1][0]])
		}
		locations[parse(data).numbers[1][0]] = strings.Join(names, "+")
	}
	for _, data := range profile.bytes[2] {
		sample := parse(data)
		for _, label := range sample.bytes[3] {
			text += fmt.Sprintf("%s=%s ", words[parse(label).numbers[1][0]], words[parse(label).numbers[2][0]])
		}
		ids := sample.numbers[1]
		for _, packed := range sample.bytes[1] {
			for len(packed) > 0 {
				id, n := binary.Uvarint(packed)
				ids, packed = append(ids, id), packed[n:]
			}
		}
		for _, id := range ids {
			text += locations[id] + " "
		}
		text += "\n"
	}
	return text
}

// expect profiles the work until a sample falls in it.
func expect(want string, work func()) {
	var got string
	for range 100 {
		var file bytes.Buffer
		if err := pprof.StartCPUProfile(&file); err != nil {
			panic(err)
		}
		work()
		runtime.GC() // Only the samples hold the labels now.
		pprof.StopCPUProfile()
		if got = samples(&file); strings.Contains(got, want) {
			fmt.Println(want)
			return
		}
	}
	fmt.Println("only", got)
}

func main() {
	expect("job=spin main.inner+main.leaf main.caller", func() {
		done := make(chan bool)
		pprof.Do(context.Background(), pprof.Labels("job", "spin"), func(context.Context) {
			go func() {
				runtime.LockOSThread() // The thread ends with the goroutine.
				caller()
				done <- true
			}()
		})
		<-done
	})
	expect("runtime.memmove main.copier", func() { copier(len(from)) })

	pprof.StartCPUProfile(io.Discard)
	fmt.Println(pprof.StartCPUProfile(io.Discard))
}
