// Package atomic has what Go's coverage support uses of its runtime's atomics.
package atomic

import "sync/atomic"

// These are sync/atomic's.
type (
	Int32  = atomic.Int32
	Uint32 = atomic.Uint32
	Uint64 = atomic.Uint64
)
