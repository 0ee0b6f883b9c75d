//go:build race

package runtime

import "unsafe"

// The race detector's entry points; see runtime/abi/race_entries.def.

func mgo_race_read(address unsafe.Pointer, size uintptr)
func mgo_race_write(address unsafe.Pointer, size uintptr)
func mgo_race_read_range(address unsafe.Pointer, size uintptr)
func mgo_race_write_range(address unsafe.Pointer, size uintptr)
func mgo_race_acquire(address unsafe.Pointer)
func mgo_race_release(address unsafe.Pointer, merge bool)
func mgo_race_acquire_all()
func mgo_race_ignore_edges(ignore bool)
func mgo_race_count() int

// The compiler checks none of this package's own accesses. It calls these for those that it makes for the program.

const raceEnabled = true

//mgo:inline
//mgo:wrapper
func raceRead(p unsafe.Pointer) { mgo_race_read(p, 8) }

//mgo:inline
//mgo:wrapper
func raceWrite(p unsafe.Pointer) { mgo_race_write(p, 8) }

//mgo:inline
//mgo:wrapper
func raceReadRange(p unsafe.Pointer, size uintptr) { mgo_race_read_range(p, size) }

func raceAcquireAll() { mgo_race_acquire_all() }

// RaceRead tells the race detector of a read at addr.
//
//mgo:inline
//mgo:wrapper
func RaceRead(addr unsafe.Pointer) { raceRead(addr) }

// RaceWrite tells the race detector of a write at addr.
//
//mgo:inline
//mgo:wrapper
func RaceWrite(addr unsafe.Pointer) { raceWrite(addr) }

// RaceReadRange tells the race detector that len bytes are read.
//
//mgo:inline
//mgo:wrapper
func RaceReadRange(addr unsafe.Pointer, len int) { mgo_race_read_range(addr, uintptr(len)) }

// RaceWriteRange tells the race detector that len bytes are written.
//
//mgo:inline
//mgo:wrapper
func RaceWriteRange(addr unsafe.Pointer, len int) { mgo_race_write_range(addr, uintptr(len)) }

// RaceAcquire puts what the caller does next after what preceded the releases of addr.
func RaceAcquire(addr unsafe.Pointer) { mgo_race_acquire(addr) }

// RaceRelease takes the place of the earlier releases of addr.
func RaceRelease(addr unsafe.Pointer) { mgo_race_release(addr, false) }

// RaceReleaseMerge adds to the earlier releases of addr.
func RaceReleaseMerge(addr unsafe.Pointer) { mgo_race_release(addr, true) }

// RaceDisable hides the caller's synchronisation from the race detector, but not its accesses. Calls may nest.
func RaceDisable() { mgo_race_ignore_edges(true) }

// RaceEnable undoes one RaceDisable.
func RaceEnable() { mgo_race_ignore_edges(false) }

// RaceErrors returns the number of races that have been reported.
func RaceErrors() int { return mgo_race_count() }
