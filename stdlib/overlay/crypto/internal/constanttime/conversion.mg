package constanttime

// Go's compiler knows this by name.
//
//go:noinline
func boolToUint8(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
