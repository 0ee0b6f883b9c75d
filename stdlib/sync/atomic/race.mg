//go:build race

package atomic

import "unsafe"

func mgo_race_storing(address unsafe.Pointer, size uintptr)
func mgo_race_loaded(address unsafe.Pointer, size uintptr)
func mgo_race_acquire(address unsafe.Pointer)

//mgo:inline
//mgo:wrapper
func storing(p unsafe.Pointer) { mgo_race_storing(p, 1) }

//mgo:inline
//mgo:wrapper
func loaded(p unsafe.Pointer) { mgo_race_loaded(p, 1) }

// updated follows an operation that both stores and loads. It notes no access, since one that came after the release
// would seem to race with whoever has seen the new value and gone on to reuse the variable.
//
//mgo:inline
//mgo:wrapper
func updated(p unsafe.Pointer) { mgo_race_acquire(p) }
