package runtime

import (
	"internal/abi"
	"unsafe"
)

func mgo_go_system(function func())
func mgo_set_finalizer(object unsafe.Pointer, call func(unsafe.Pointer), mayBeField bool)
func mgo_points_into(object, pointer unsafe.Pointer) bool
func mgo_holds_pointer_into(object, holder unsafe.Pointer) bool
func mgo_add_cleanup(object unsafe.Pointer, call func(unsafe.Pointer)) uint64
func mgo_stop_cleanup(object uintptr, number uint64)
func mgo_next_finalizer(call *func(unsafe.Pointer), argument *unsafe.Pointer) *uint32

var finalizersStarted uint32

// startFinalizers starts the goroutine that runs finalizers and cleanups, one at a time, unless it exists already.
func startFinalizers() {
	if abi.AtomicLoad(&finalizersStarted) == 0 && abi.AtomicSwap(&finalizersStarted, 1) == 0 {
		mgo_go_system(runFinalizers)
	}
}

// replacesFinalizerRunner is set by the host of a prompt, where a panic ends only its goroutine.
var replacesFinalizerRunner bool

func runFinalizers() {
	defer func() {
		if replacesFinalizerRunner {
			mgo_go_system(runFinalizers)
		}
	}()
	for {
		if semaphore := runFinalizer(); semaphore != nil {
			semacquire(semaphore)
		}
	}
}

// runFinalizer has a frame of its own, so that nothing refers to the object once it has returned.
//
//go:noinline
func runFinalizer() (idle *uint32) {
	var call func(unsafe.Pointer)
	var argument unsafe.Pointer
	if idle = mgo_next_finalizer(&call, &argument); idle == nil {
		if raceEnabled {
			raceAcquireAll() // Every use of the object has come before.
		}
		call(argument)
	}
	return idle
}

// SetFinalizer has finalizer(obj) called, on another goroutine, some time after obj has become
// unreachable. The object then lives on without a finalizer, until it is unreachable again. A nil
// finalizer removes the one that is set.
//
// obj must point to the start of an allocated object, and finalizer must be a function of one
// parameter to which obj can be assigned; its results are ignored. An object is finalized before those
// that it points to, so a cycle of objects with finalizers is never freed.
func SetFinalizer(obj any, finalizer any) {
	object := *(*abi.Eface)(unsafe.Pointer(&obj))
	function := *(*abi.Eface)(unsafe.Pointer(&finalizer))
	switch {
	case object.Type == nil:
		fatal("runtime.SetFinalizer: first argument is nil")
	case object.Type.Kind != abi.Pointer:
		fatal("runtime.SetFinalizer: first argument is " + object.Type.String + ", not pointer")
	case object.Data == nil:
		fatal("runtime.SetFinalizer: pointer not in allocated block")
	case function.Type == nil:
		mgo_set_finalizer(object.Data, nil, true)
	case function.Type.Kind != abi.Func:
		fatal("runtime.SetFinalizer: second argument is " + function.Type.String + ", not a function")
	default:
		startFinalizers()
		target := object.Type.Element() // Go packs values like these together, and so cannot tell a field from an object.
		mgo_set_finalizer(object.Data, adaptFinalizer(object.Type, function), target.Layout == nil && target.Size < 16)
	}
}

// adaptFinalizer returns a function that calls the finalizer with a pointer of type t.
func adaptFinalizer(t *abi.Type, finalizer abi.Eface) func(unsafe.Pointer) {
	signature := (*abi.FuncType)(unsafe.Pointer(finalizer.Type))
	closure := finalizer.Data
	var header unsafe.Pointer // The first word of the argument, if that is an interface.
	ok := len(signature.In) == 1 && !signature.Variadic
	if ok {
		header, ok = finalizerArgument(t, signature.In[0])
	}
	if !ok {
		fatal("runtime.SetFinalizer: cannot pass " + t.String + " to finalizer " + finalizer.Type.String)
	}
	if header == nil && len(signature.Out) == 0 {
		return *(*func(unsafe.Pointer))(unsafe.Pointer(&closure))
	}

	return func(object unsafe.Pointer) {
		arguments := [3]unsafe.Pointer{resultMemory(signature), header, object}
		var packed [3]unsafe.Pointer
		count := 0
		for _, argument := range arguments {
			if argument != nil {
				packed[count] = argument
				count++
			}
		}
		// Spare arguments and unwanted results are in registers, where they do no harm.
		(*(*func(a, b, c unsafe.Pointer))(unsafe.Pointer(&closure)))(packed[0], packed[1], packed[2])
	}
}

// finalizerArgument says whether a pointer of type t can be assigned to the parameter.
func finalizerArgument(t, parameter *abi.Type) (header unsafe.Pointer, ok bool) {
	switch parameter.Kind {
	case abi.Pointer:
		sameElement := (*abi.ElemType)(unsafe.Pointer(t)).Elem == (*abi.ElemType)(unsafe.Pointer(parameter)).Elem
		return nil, t == parameter || sameElement && !(hasName(t) && hasName(parameter))
	case abi.Interface:
		wanted := (*abi.InterfaceType)(unsafe.Pointer(parameter))
		if len(wanted.Methods) == 0 {
			return unsafe.Pointer(t), true
		}
		itab := findItab(wanted, t)
		return unsafe.Pointer(itab), itab != nil
	}
	return nil, false
}

func hasName(t *abi.Type) bool { return t.Extra != nil && t.Extra.Name != "" }

// resultMemory returns room for the results if they are too large for registers, and otherwise nil.
func resultMemory(signature *abi.FuncType) unsafe.Pointer {
	if !signature.Shape(false).ResultsInMemory {
		return nil
	}
	var size uintptr
	for _, result := range signature.Out {
		size += result.Size + 8
	}
	return mgo_alloc(size, nil)
}

// Cleanup is a handle on a call that AddCleanup has arranged.
type Cleanup struct {
	object uintptr // Not a pointer, which would keep the object alive.
	number uint64
}

// AddCleanup has cleanup(arg) called, on another goroutine, some time after the object that ptr points
// into has become unreachable and any finalizer of it has run. Neither cleanup nor arg may lead to the
// object, or it never will.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	var argument unsafe.Pointer
	if kind := abi.TypeFor[S]().Kind; kind == abi.Pointer || kind == abi.UnsafePointer {
		argument = *(*unsafe.Pointer)(unsafe.Pointer(&arg))
	}
	checkCleanup(unsafe.Pointer(ptr), abi.TypeFor[T](), argument, *(*unsafe.Pointer)(unsafe.Pointer(&cleanup)))
	return addCleanup(unsafe.Pointer(ptr), func(unsafe.Pointer) { cleanup(arg) })
}

// checkCleanup panics if the cleanup's argument or closure plainly keeps the object alive.
func checkCleanup(object unsafe.Pointer, t *abi.Type, argument, closure unsafe.Pointer) {
	packed := t.Layout == nil && t.Size < 16 // Go packs values like these together, and so cannot tell.
	switch {
	case argument == object:
		panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
	case !packed && mgo_points_into(object, argument):
		panic("runtime.AddCleanup: ptr is within arg, cleanup will never run")
	case mgo_holds_pointer_into(object, closure):
		panic("runtime.AddCleanup: cleanup function closes over ptr, cleanup will never run")
	}
}

func addCleanup(object unsafe.Pointer, call func(unsafe.Pointer)) Cleanup {
	startFinalizers()
	return Cleanup{uintptr(object), mgo_add_cleanup(object, call)}
}

// Stop cancels the call, unless the object has already become unreachable.
func (c Cleanup) Stop() { mgo_stop_cleanup(c.object, c.number) }
