package fips140

import _ "unsafe" // For go:linkname.

// An mgo program is no validated module, and fails the check at start-up if GODEBUG asks for that mode.

//go:linkname fatal runtime.fatal

func getIndicator() uint8 { return indicatorUnset }
func setIndicator(uint8)  {}
