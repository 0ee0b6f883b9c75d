//go:build race

package atomic

import "unsafe"

func mgo_race_begin_atomic(address unsafe.Pointer)
func mgo_race_end_atomic()
func mgo_race_atomic_read(address unsafe.Pointer, size uintptr)
func mgo_race_atomic_write(address unsafe.Pointer, size uintptr)
func mgo_race_acquire(address unsafe.Pointer)
func mgo_race_release(address unsafe.Pointer, merge bool)

// begin comes before an operation, and one of the others after it.
//
//mgo:inline
//mgo:wrapper
func begin(p unsafe.Pointer) { mgo_race_begin_atomic(p) }

//mgo:inline
//mgo:wrapper
func loaded(p unsafe.Pointer) {
	mgo_race_acquire(p)
	mgo_race_atomic_read(p, 1)
	mgo_race_end_atomic()
}

// Whoever loads the new value comes after this goroutine, but not after those that stored before it.
//
//mgo:inline
//mgo:wrapper
func stored(p unsafe.Pointer) {
	mgo_race_atomic_write(p, 1)
	mgo_race_release(p, false)
	mgo_race_end_atomic()
}

// updated follows an operation that loads, and stores too if it has `succeeded`.
//
//mgo:inline
//mgo:wrapper
func updated(p unsafe.Pointer, succeeded bool) {
	mgo_race_atomic_write(p, 1)
	mgo_race_acquire(p)
	if succeeded {
		mgo_race_release(p, true)
	}
	mgo_race_end_atomic()
}
