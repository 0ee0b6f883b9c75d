package bcache

import "unsafe"

// Only BoringCrypto, which needs C, fills such a cache.
func registerCache(unsafe.Pointer) {}
