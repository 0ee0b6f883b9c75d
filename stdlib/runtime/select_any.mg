package runtime

import (
	"internal/abi"
	"unsafe"
)

// selectAny is a select statement whose cases are known only at run time.
func selectAny(count int, describe func(i int) (channel, value unsafe.Pointer, send bool), block bool) (index int, received bool) {
	cases := make([]selectCase, count)
	for i := range cases {
		cases[i].channel, cases[i].value, cases[i].send = describe(i)
	}
	index, received = chanSelect(cases, block)
	abi.KeepAlive(unsafe.Pointer(unsafe.SliceData(cases)))
	return index, received
}
