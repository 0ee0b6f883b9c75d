// Each kind of note stands under the line that causes it.
// RUN: %mgo explain %s | grep -v '| *\s*//' | FileCheck %s
package p

import "sync"

type node struct {
	value int
	next  *node
}

// CHECK-LABEL: | func push(
// CHECK-NEXT:  | item := &node{
// CHECK-NEXT:  : heap what item points to, since it is stored through a pointer on line [[@LINE+7]]
// CHECK:       : live during the allocation: head
// CHECK-NEXT:  | *head = item
// CHECK-NEXT:  : barrier stores a pointer
// CHECK-NEXT:  | }
func push(head **node, value int) {
	item := &node{value, *head}
	*head = item
}

// CHECK-LABEL: | func leak(
// CHECK-NEXT:  | count, local := 1, 2
// CHECK-NEXT:  : heap count, since it is returned on line [[@LINE+7]]
// CHECK-NOT:   heap local
// CHECK:       | }
func leak() *int {
	count, local := 1, 2
	for p := &local; *p < 9; *p++ {
	}
	return &count
}

// CHECK-LABEL: | func talk(
// CHECK-NEXT:  | mu.Lock()
// CHECK-NEXT:  : call sync.(*Mutex).Lock takes the lock {{.*}} (inlined)
// CHECK-NOT:   : inline sync
// CHECK:       | defer mu.Unlock()
// CHECK-NEXT:  : call mgo_push_defer links
// CHECK:       | go func() { out <- 1 }()
// CHECK-NEXT:  : call mgo_go starts a goroutine
// CHECK-NEXT:  : call runtime.chanSend hands the value
// CHECK-NEXT:  : heap a closure, since it is handed to a new goroutine
// CHECK:       | return ages[<-in]
// CHECK-NEXT:  : call runtime.chanReceive takes a value
// CHECK-NEXT:  : call runtime.mapLookup hashes the key
// CHECK-NEXT:  : live during runtime.chanReceive: ages, mu
func talk(mu *sync.Mutex, in chan string, out chan int, ages map[string]int) int {
	mu.Lock()
	defer mu.Unlock()
	go func() { out <- 1 }()
	return ages[<-in]
}

// CHECK-LABEL: | func index(
// CHECK:       | a[i]++
// CHECK-NEXT:  | }
// CHECK:       | a[i] = b[i]
// CHECK-NEXT:  : bounds panics if the index is out of range, tested once before the loop
// CHECK-NEXT:  | }
// CHECK:       | a[key]++
// CHECK-NEXT:  : bounds panics if the index is out of range, tested in every iteration
// CHECK:       | return a[0] / n
// CHECK-NEXT:  : bounds panics if the index is out of range{{$}}
// CHECK-NEXT:  : check panics if the divisor is zero
func index(a, b []int, n int) int {
	for i := range a {
		a[i]++
	}
	for i := 0; i < n; i++ {
		a[i] = b[i]
	}
	for _, key := range b {
		a[key]++
	}
	return a[0] / n
}

// CHECK-LABEL: Read from the final IR.
// CHECK:       barrier a write barrier
