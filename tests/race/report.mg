// A report has Go's form, with both stacks, inlined calls included, and where each goroutine was started.
// RUN: %mgo build -race -o %t %s
// RUN: env GORACE=atexit_sleep_ms=0 %t 2> %t.log; test $? = 66
// RUN: FileCheck %s --check-prefixes=CHECK,END < %t.log
// RUN: env GORACE='halt_on_error=1 exitcode=7' %t 2> %t.log; test $? = 7
// RUN: FileCheck %s --implicit-check-not="the end" < %t.log
// RUN: %mgo run -race -O0 %s 2> %t.log; test $? = 66
// RUN: FileCheck %s --check-prefixes=CHECK,END < %t.log
package main

import "runtime"

type account struct{ balance int }

// CHECK:      WARNING: DATA RACE
// CHECK-NEXT: Read at 0x[[ADDRESS:[0-9a-f]+]] by main goroutine:
// CHECK-NEXT:   main.(*account).read()
// CHECK-NEXT:     report.mg:[[@LINE+1]] +0x
func (a *account) read() int { return a.balance }

// CHECK-NEXT:   main.main()
// CHECK-NEXT:     report.mg:[[@LINE+45]] +0x
// CHECK-EMPTY:
// CHECK-NEXT: Previous write at 0x[[ADDRESS]] by goroutine [[ID:[0-9]+]]:
// CHECK-NEXT:   main.set()
// CHECK-NEXT:     report.mg:[[@LINE+3]] +0x
//
//go:noinline
func set(p *int) { *p = 1 }

// The two calls of deposit leave frames that differ only in their return addresses.
// CHECK-NEXT:   main.deposit()
// CHECK-NEXT:     report.mg:[[@LINE+3]] +0x
//
//go:noinline
func deposit(a *account) { set(&a.balance) }

// CHECK-NEXT:   main.work()
// CHECK-NEXT:     report.mg:[[@LINE+3]] +0x
func work(own, shared *account, done chan bool) {
	deposit(own)
	deposit(shared)
	runtime.RaceDisable()
	done <- true
	runtime.RaceEnable()
}

// CHECK-EMPTY:
// CHECK-NEXT: Goroutine [[ID]] ({{running|finished}}) created at:
// CHECK-NEXT:   main.start()
// CHECK-NEXT:     report.mg:[[@LINE+7]] +0x
// CHECK-NEXT:   main.main()
// CHECK-NEXT:     report.mg:[[@LINE+12]] +0x
// CHECK-NEXT: ==================
//
//go:noinline
func start(a *account, done chan bool) {
	go work(new(account), a, done)
}

// END-NEXT: the end
// END-NEXT: Found 1 data race(s)
func main() {
	a, done := new(account), make(chan bool)
	start(a, done)
	<-done
	println("the end", a.read())
}
