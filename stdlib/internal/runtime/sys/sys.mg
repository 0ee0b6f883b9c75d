// Package sys has what crypto/subtle asks of the processor.
package sys

// DITSupported says that there is a mode for data-independent timing, which only arm64 has.
const DITSupported = false

// DITEnabled reports whether that mode is on.
func DITEnabled() bool { return false }
