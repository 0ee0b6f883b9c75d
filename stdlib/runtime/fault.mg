package runtime

// The compiler tests for nil before each access, so the hardware finds only what package unsafe has got wrong, or
// what is wrong with mapped memory. Both are reported as Go reports them.

const (
	sigBus, sigSegv = 7, 11
	segvMapErr      = 1 // The signal's code for an address that is not mapped.
	pageSize        = 4096

	memoryError = errorString("invalid memory address or nil pointer dereference")
)

// An errorAddressString is the panic of a fault that debug.SetPanicOnFault has asked for.
type errorAddressString struct {
	errorString
	signal, code int
	address      uintptr
}

// Addr returns the address at which the fault occurred.
func (e errorAddressString) Addr() uintptr { return e.address }

func mgo_set_panic_on_fault(enabled bool) bool

func setPanicOnFault(enabled bool) bool { return mgo_set_panic_on_fault(enabled) }

//mgo:export
//mgo:noreturn
//mgo:wrapper
func panicNil() { sigpanic(sigSegv, segvMapErr, 0) }

// sigpanic is also where a goroutine goes on after a fault; see mgo_fault.
//
//mgo:noreturn
func sigpanic(signal, code int, address uintptr) {
	const segvKernel = 0x80 // The address is unknown.
	if address < pageSize && code != segvKernel {
		panicmem()
	}
	panicmemAddr(signal, code, address)
}

func panicmem() { panic(memoryError) }

func panicmemAddr(signal, code int, address uintptr) {
	panic(errorAddressString{memoryError, signal, code, address})
}

// describeSignal returns the line that follows the report of a panic if a fault led to it.
func describeSignal(p *panicRecord) string {
	fault := errorAddressString{signal: sigSegv, code: segvMapErr}
	for ; p != nil; p = p.link {
		if known, ok := p.value.(errorAddressString); ok {
			fault = known
		}
	}
	name := "SIGSEGV: segmentation violation"
	if fault.signal == sigBus {
		name = "SIGBUS: bus error"
	}
	var pcs [32]uintptr
	for i := range Callers(0, pcs[:]) - 1 {
		if FuncForPC(pcs[i]).Name() == "runtime.sigpanic" {
			return "[signal " + name + " code=0x" + formatUint(uint64(fault.code), 16) +
				" addr=0x" + formatUint(uint64(fault.address), 16) +
				" pc=0x" + formatUint(uint64(uint32(pcs[i+1])), 16) + "]\n"
		}
	}
	return ""
}
