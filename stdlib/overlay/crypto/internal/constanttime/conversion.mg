package constanttime

// Go's compiler knows this by name. LLVM removes the branch before it inlines anything, and the & hides from it that the
// result is only ever 0 or 1; see codegen/passes/secrets.h.
func boolToUint8(b bool) uint8 {
	var bit uint8
	if b {
		bit = 1
	}
	return bit & 1
}
