package bytes

import "internal/bytealg"

// Escaping and scanning look for a few special characters. Go's version takes a byte at a time, and this sixteen.
func IndexAny(s []byte, chars string) int {
	if len(chars) > 1 && bytealg.IsSmallSet(chars) {
		return bytealg.IndexAny(s, chars)
	}
	return replaced_IndexAny(s, chars)
}
