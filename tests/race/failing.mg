// A race fails the test that it happened in, and no other. This has a main function of its own, since the one that
// `mgo test` writes would have twice as much of the library compiled again.
// RUN: %mgo build -race -o %t %s
// RUN: env GORACE=atexit_sleep_ms=0 %t -test.v > %t.log 2>&1; test $? = 1
// RUN: FileCheck %s < %t.log
// CHECK: --- PASS: TestPipe
// CHECK: --- PASS: TestBubble
// CHECK: WARNING: DATA RACE
// CHECK: race detected during execution of test
// CHECK: --- FAIL: TestRacy
// CHECK: --- PASS: TestAfter
package main

import (
	"os"
	"runtime"
	"testing"
	"testing/synctest"
)

func TestPipe(t *testing.T) {
	r, w, _ := os.Pipe()
	x := 0
	go func() {
		x++
		w.Write([]byte{1})
	}()
	r.Read(make([]byte, 1))
	x++
}

func TestBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := 0
		go func() { x++ }()
		synctest.Wait()
		x++
	})
}

func TestRacy(t *testing.T) {
	x, done := 0, make(chan bool)
	go func() {
		x++
		runtime.RaceDisable()
		done <- true
	}()
	<-done
	x++
}

func TestAfter(t *testing.T) {}

func main() {
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, []testing.InternalTest{
		{Name: "TestPipe", F: TestPipe},
		{Name: "TestBubble", F: TestBubble},
		{Name: "TestRacy", F: TestRacy},
		{Name: "TestAfter", F: TestAfter},
	}, nil, nil)
}
