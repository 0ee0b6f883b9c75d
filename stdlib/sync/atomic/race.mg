//go:build race

package atomic

import "unsafe"

func mgo_race_storing(address unsafe.Pointer, size uintptr)
func mgo_race_loaded(address unsafe.Pointer, size uintptr)

//mgo:inline
//mgo:wrapper
func storing(p unsafe.Pointer) { mgo_race_storing(p, 1) }

//mgo:inline
//mgo:wrapper
func loaded(p unsafe.Pointer) { mgo_race_loaded(p, 1) }
