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

//go:linkname findItab runtime.findItab
func findItab(i *abi.InterfaceType, t *abi.Type) *abi.Itab

//go:linkname hashValue runtime.hashValue
func hashValue(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr

//go:linkname hashString runtime.hashString
func hashString(s string, seed uintptr) uintptr

//go:linkname equalValues runtime.equalValues
func equalValues(t *abi.Type, a, b unsafe.Pointer) bool

//go:linkname fitsInMemory runtime.fitsInMemory
func fitsInMemory(count, size uintptr) bool

//go:linkname growSlice runtime.growSlice
func growSlice(old unsafe.Pointer, oldLen, oldCap, newLen int, elemSize uintptr, layout *abi.Layout) (unsafe.Pointer, int)

//go:linkname newMap runtime.newMap
func newMap(s *abi.MapSlots, hint int) unsafe.Pointer

//go:linkname mapLen runtime.mapLen
func mapLen(m unsafe.Pointer) int

//go:linkname clearMap runtime.clearMap
func clearMap(m unsafe.Pointer, s *abi.MapSlots)

//go:linkname lookupAny runtime.lookupAny
func lookupAny(m unsafe.Pointer, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer

//go:linkname assignAny runtime.assignAny
func assignAny(m unsafe.Pointer, s *abi.MapSlots, key unsafe.Pointer) unsafe.Pointer

//go:linkname deleteAny runtime.deleteAny
func deleteAny(m unsafe.Pointer, s *abi.MapSlots, key unsafe.Pointer)

//go:linkname iterateAny runtime.iterateAny
func iterateAny(m unsafe.Pointer, it *abi.MapIterator)

//go:linkname nextAny runtime.nextAny
func nextAny(it *abi.MapIterator, s *abi.MapSlots) (key, elem unsafe.Pointer)

//go:linkname chanMake runtime.chanMake
func chanMake(elemSize uintptr, layout *abi.Layout, size int) unsafe.Pointer

//go:linkname chanClose runtime.chanClose
func chanClose(c unsafe.Pointer)

//go:linkname chanLen runtime.chanLen
func chanLen(c unsafe.Pointer) int

//go:linkname chanCap runtime.chanCap
func chanCap(c unsafe.Pointer) int

//go:linkname selectAny runtime.selectAny
func selectAny(count int, describe func(i int) (channel, value unsafe.Pointer, send bool), block bool) (index int, received bool)
