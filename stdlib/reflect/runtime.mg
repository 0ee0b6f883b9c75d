package reflect

import (
	"internal/abi"
	"unsafe"
)

// What this package borrows from the runtime.

func mgo_alloc(size uintptr, layout *abi.Layout) unsafe.Pointer
func mgo_alloc_forever(size uintptr) unsafe.Pointer
func mgo_move(to, from unsafe.Pointer, size uintptr, layout *abi.Layout)
func mgo_clear(to unsafe.Pointer, size uintptr, layout *abi.Layout)

//mgo:link runtime.findItab
func findItab(i *abi.InterfaceType, t *abi.Type) *abi.Itab

//mgo:link runtime.hashValue
func hashValue(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr

//mgo:link runtime.hashWord
func hashWord(x uint64, seed uintptr) uintptr

//mgo:link runtime.hashString
func hashString(s string, seed uintptr) uintptr

//mgo:link runtime.equalValues
func equalValues(t *abi.Type, a, b unsafe.Pointer) bool

//mgo:link runtime.fitsInMemory
func fitsInMemory(count, size uintptr) bool

//mgo:link runtime.growSlice
func growSlice(old unsafe.Pointer, oldLen, oldCap, newLen int, elemSize uintptr, layout *abi.Layout) (unsafe.Pointer, int)

//mgo:link runtime.newMap
func newMap(s *abi.MapSlots, hint int) unsafe.Pointer

//mgo:link runtime.mapLen
func mapLen(m unsafe.Pointer) int

//mgo:link runtime.clearMap
func clearMap(m unsafe.Pointer, s *abi.MapSlots)

//mgo:link runtime.lookupAny
func lookupAny(m unsafe.Pointer, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer

//mgo:link runtime.assignAny
func assignAny(m unsafe.Pointer, s *abi.MapSlots, key, elem unsafe.Pointer)

//mgo:link runtime.deleteAny
func deleteAny(m unsafe.Pointer, s *abi.MapSlots, key unsafe.Pointer)

//mgo:link runtime.iterateAny
func iterateAny(m unsafe.Pointer, s *abi.MapSlots) func() unsafe.Pointer

//mgo:link runtime.chanMake
func chanMake(elemSize uintptr, layout *abi.Layout, size int) unsafe.Pointer

//mgo:link runtime.chanClose
func chanClose(c unsafe.Pointer)

//mgo:link runtime.chanLen
func chanLen(c unsafe.Pointer) int

//mgo:link runtime.chanCap
func chanCap(c unsafe.Pointer) int

//mgo:link runtime.selectAny
func selectAny(count int, describe func(i int) (channel, value unsafe.Pointer, send bool), block bool) (index int, received bool)
