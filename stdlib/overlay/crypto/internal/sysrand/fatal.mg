package sysrand

import _ "unsafe" // For go:linkname.

//go:linkname fatal runtime.fatal
