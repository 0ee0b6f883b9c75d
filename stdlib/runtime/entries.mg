package runtime

import (
	"internal/abi"
	"unsafe"
)

// Entry points of the C++ runtime. They are described in runtime/abi.

func mgo_alloc(size uintptr, layout *abi.Layout) unsafe.Pointer
func mgo_alloc_bytes(size uintptr) unsafe.Pointer
func mgo_alloc_dense(size uintptr, layout *abi.Layout) unsafe.Pointer
func mgo_alloc_forever(size uintptr) unsafe.Pointer
func mgo_round_up_size(size uintptr, pointers bool) uintptr
func mgo_move(to, from unsafe.Pointer, size uintptr, layout *abi.Layout)
func mgo_clear(to unsafe.Pointer, size uintptr, layout *abi.Layout)

func mgo_park()
func mgo_goexit()
func mgo_coroutine_exit(slot *uintptr)
func mgo_random() uint64
func mgo_nanotime() int64
func mgo_exit(status int32)
func mgo_write_error(text string)

func mgo_resume(point *resumePoint)
func mgo_resume_depth(point *resumePoint) uintptr
func mgo_frame_depth(skip int) uintptr
func mgo_callers(skip int, pcs *uintptr, capacity int) int
func mgo_describe_pc(pc uintptr, description *frameDescription) bool
func mgo_format_stack(buffer *byte, capacity int, all bool) int
func mgo_fatal(message string)
func mgo_begin_crash()
func mgo_die_panicking()
