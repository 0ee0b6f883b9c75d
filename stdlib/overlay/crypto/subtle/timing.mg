package subtle

// Only arm64 has such a mode.

func setDITEnabled() bool { return false }
func setDITDisabled()     {}
