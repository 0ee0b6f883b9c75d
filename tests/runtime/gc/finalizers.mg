// Finalizers of every signature, cleanups, weak pointers and unique handles.

// also: O0 stress
package main

import (
	"fmt"
	"runtime"
	"strings"
	"time"
	"unique"
	"weak"
)

type object struct {
	name string
	next *object
}

func (o *object) String() string { return o.name }


var (
	events  = make(chan string, 100)
	revived *object
)

// expect runs setUp on a goroutine that then ends, and collects until so many events have come.
func expect(count int, setUp func()) {
	done := make(chan bool)
	go func() {
		setUp()
		close(done)
	}()
	<-done
	for count > 0 {
		runtime.GC()
		select {
		case event := <-events:
			fmt.Println(event)
			count--
		case <-time.After(time.Millisecond):
		}
	}
}

func report(event string) { events <- event }

func signatures() {
	for i, finalizer := range []any{
		func(o *object) { report(o.name) },
		func(o any) { report(o.(*object).name) },
		func(o fmt.Stringer) { report(o.String()) },
		func(o *object) (a, b, c string) { report(o.name); return "a", "b", "c" },
		func(o *object) (big [50]int) { report(o.name); big[49] = 1; return },
		func(o fmt.Stringer) (big [50]string) { report(o.String()); big[49] = "z"; return },
	} {
		expect(1, func() { runtime.SetFinalizer(&object{name: fmt.Sprint("signature ", i)}, finalizer) })
	}
}

func order() {
	expect(1, func() {
		o := &object{name: "kept"}
		runtime.SetFinalizer(o, func(*object) { report("removed finalizer ran") })
		runtime.SetFinalizer(o, nil)
		runtime.AddCleanup(o, report, "stopped cleanup ran").Stop()
		runtime.AddCleanup(&o.next, report, "cleanup on a field")
	})

	var pointer weak.Pointer[object]
	expect(1, func() {
		o := &object{name: "outer", next: &object{name: strings.Repeat("inner", 2)}}
		pointer = weak.Make(o)
		runtime.AddCleanup(o, report, "cleanup after the finalizer")
		runtime.SetFinalizer(o, func(o *object) {
			revived = o
			report(fmt.Sprint("finalizer sees weak pointer ", pointer.Value() != nil))
		})
	})
	runtime.GC()
	runtime.GC()
	fmt.Println("revived:", revived.next.name, len(events), weak.Make(revived) == pointer)
	expect(1, func() { revived = nil })
}

// A weak pointer that is made strong in the middle of a cycle must keep all that its object leads to.
func weakUnderCollection() {
	var strong [64]*object
	var pointers [64]weak.Pointer[object]
	var garbage []byte
	damaged := 0
	for i := range 300000 {
		slot := i * 7 % len(strong)
		if strong[slot] = pointers[slot].Value(); strong[slot] == nil {
			strong[slot] = &object{next: &object{name: "child"}}
			pointers[slot] = weak.Make(strong[slot])
		}
		old := (slot + 32) % len(strong)
		if o := strong[old]; o != nil && (o.next.name != "child" || weak.Make(o) != pointers[old]) {
			damaged++
		}
		strong[old] = nil
		garbage = make([]byte, 100+len(garbage)%200)
	}
	fmt.Println("damaged:", damaged)
}

var global object

func main() {
	signatures()
	order()
	weakUnderCollection()
	fmt.Println("global:", weak.Make(&global) == weak.Make(&global), weak.Make(&global).Value() == &global)

	kept := unique.Make(object{name: strings.Repeat("a", 3)})
	runtime.GC()
	fmt.Println("unique:", kept == unique.Make(object{name: "aaa"}), kept == unique.Make(object{}), kept.Value().name)
	expect(1, func() {
		o := &object{}
		runtime.AddCleanup(o, report, "unique value dropped")
		unique.Make(o)
	})
}
