package crc32

func archAvailableCastagnoli() bool { return false }
func archAvailableIEEE() bool       { return false }

func castagnoliSSE42(crc uint32, p []byte) uint32 { panic("no assembly") }
func castagnoliSSE42Triple(a, b, c uint32, x, y, z []byte, rounds uint32) (uint32, uint32, uint32) {
	panic("no assembly")
}
func ieeeCLMUL(crc uint32, p []byte) uint32 { panic("no assembly") }
