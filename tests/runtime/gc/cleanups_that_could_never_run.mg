// AddCleanup panics if its argument or its function plainly keeps the object alive.

// stderr: ^runtime.AddCleanup: ptr is equal to arg, cleanup will never run$
// stderr: ^runtime.AddCleanup: ptr is within arg, cleanup will never run$
// stderr: ^runtime.AddCleanup: cleanup function closes over ptr, cleanup will never run$
// stderr: \A\naccepted\naccepted$
package main

import "runtime"

type file struct {
	name *string
	fd   int
}

func try(add func(f *file)) {
	defer func() {
		if message, ok := recover().(string); ok {
			println(message)
		}
	}()
	add(new(file))
	println("accepted")
}

func main() {
	try(func(f *file) { runtime.AddCleanup(f, func(*file) {}, f) })
	try(func(f *file) { runtime.AddCleanup(f, func(*int) {}, &f.fd) })
	try(func(f *file) { runtime.AddCleanup(f, func(int) { f.fd++ }, 0) })
	try(func(f *file) { runtime.AddCleanup(f, func(int) {}, f.fd) })
	try(func(f *file) {
		other := new(file)
		runtime.AddCleanup(f, func(*file) { other.fd++ }, other)
	})
}
