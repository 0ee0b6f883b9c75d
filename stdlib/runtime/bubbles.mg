package runtime

import _ "unsafe" // For go:linkname.

// bubblesUsed becomes 1 before the first bubble of testing/synctest is made. Until then packages time and sync need not
// ask about bubbles.
//
//go:linkname bubblesUsed
var bubblesUsed uint32
