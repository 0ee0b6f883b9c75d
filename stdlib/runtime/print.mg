package runtime

import (
	"internal/abi"
	"unsafe"
)

// A call of print or println gathers its text here and writes it once, so that the output of
// several goroutines does not mix. The compiler evaluates the operands before printBegin.
var printing struct {
	busy   uint32 // A lock on the other fields.
	length int
	text   [512]byte
}

//mgo:export
func printBegin() {
	for abi.AtomicSwap(&printing.busy, 1) != 0 {
		Gosched()
	}
}

//mgo:export
func printEnd() {
	flushPrinted()
	abi.AtomicSwap(&printing.busy, 0)
}

func flushPrinted() {
	mgo_write_error(unsafe.String(&printing.text[0], printing.length))
	printing.length = 0
}

//mgo:export
//go:noinline
func printString(s string) {
	for len(s) > 0 {
		if printing.length == len(printing.text) {
			flushPrinted()
		}
		copied := copy(printing.text[printing.length:], s)
		printing.length += copied
		s = s[copied:]
	}
}

//mgo:export
func printBool(b bool) { printString(formatBool(b)) }

//mgo:export
func printInt(n int64) { printString(formatInt(n)) }

//mgo:export
func printUint(n uint64) { printString(formatUint(n, 10)) }

//mgo:export
func printFloat(f float64, bits int) { printString(formatFloat(f, bits)) }

//mgo:export
func printComplex(c complex128, bits int) { printString(formatComplex(c, bits)) }

//mgo:export
func printPointer(p unsafe.Pointer) { printString(formatPointer(p)) }

//mgo:export
func printSlice(p unsafe.Pointer, length, capacity int) {
	printString("[" + formatInt(int64(length)) + "/" + formatInt(int64(capacity)) + "]" + formatPointer(p))
}

//mgo:export
func printInterface(a, b unsafe.Pointer) {
	printString("(" + formatPointer(a) + "," + formatPointer(b) + ")")
}
