// Package enable is imported by the main package of each test program. Its path sorts before
// "testing", so it is initialised before any package that could ask testing.Testing.
package enable

import "internal/testmode"

func init() { testmode.Enabled = true }
