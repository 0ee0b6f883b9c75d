package runtime

import (
	"internal/abi"
	"unsafe"
)

const (
	runeError = 0xfffd
	maxRune   = 0x10ffff
)

func dataOf(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s)) }

// stringAt is unsafe.String without its checks.
func stringAt(p unsafe.Pointer, length int) string {
	return *(*string)(unsafe.Pointer(&struct {
		data   unsafe.Pointer
		length int
	}{p, length}))
}

//mgo:export
func concat2(a, b string) string {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	p := mgo_alloc_bytes(uintptr(len(a) + len(b)))
	abi.CopyBytes(p, dataOf(a), uintptr(len(a)))
	abi.CopyBytes(unsafe.Add(p, len(a)), dataOf(b), uintptr(len(b)))
	return stringAt(p, len(a)+len(b))
}

//mgo:export
func concat(parts []string) string {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if length == 0 {
		return ""
	}
	p := mgo_alloc_bytes(uintptr(length))
	at := 0
	for _, part := range parts {
		abi.CopyBytes(unsafe.Add(p, at), dataOf(part), uintptr(len(part)))
		at += len(part)
	}
	return stringAt(p, length)
}

// compareStrings returns a number that is below, at or above zero as a is before, equal to or after b.
//
//mgo:export
func compareStrings(a, b string) int {
	common := uintptr(min(len(a), len(b)))
	if common > 0 && a[0] != b[0] {
		return int(a[0]) - int(b[0])
	}
	if order := abi.CompareBytes(dataOf(a), dataOf(b), common); order != 0 {
		return order
	}
	return len(a) - len(b)
}

// ascii lets the commonest strings of one character be made without allocating.
const ascii = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0e\x0f" +
	"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f" +
	" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\x7f"

//mgo:export
func stringFromBytes(b []byte) string {
	if raceEnabled {
		raceReadRange(unsafe.Pointer(unsafe.SliceData(b)), uintptr(len(b)))
	}
	if len(b) == 0 {
		return ""
	}
	if len(b) == 1 && b[0] < 0x80 {
		return ascii[b[0]:][:1]
	}
	p := mgo_alloc_bytes(uintptr(len(b)))
	abi.CopyBytes(p, unsafe.Pointer(&b[0]), uintptr(len(b)))
	return stringAt(p, len(b))
}

//mgo:export
func bytesFromString(s string) []byte {
	if len(s) == 0 {
		return []byte{}
	}
	size := mgo_round_up_size(uintptr(len(s)), false)
	p := allocateWithSpare(uintptr(len(s)), size)
	abi.CopyBytes(p, dataOf(s), uintptr(len(s)))
	return unsafe.Slice((*byte)(p), size)[:len(s)]
}

//mgo:export
func stringFromRune(r int64) string {
	if uint64(r) < 0x80 {
		return ascii[r:][:1]
	}
	if uint64(r) > maxRune {
		r = runeError
	}
	var buffer [4]byte
	return stringFromBytes(buffer[:encodeRune(buffer[:], rune(r))])
}

//mgo:export
func stringFromRunes(runes []rune) string {
	if raceEnabled {
		raceReadRange(unsafe.Pointer(unsafe.SliceData(runes)), uintptr(len(runes))*4)
	}
	length := 0
	for _, r := range runes {
		length += encodedLength(r)
	}
	text := make([]byte, length)
	at := 0
	for _, r := range runes {
		at += encodeRune(text[at:], r)
	}
	return unsafe.String(unsafe.SliceData(text), length)
}

//mgo:export
func runesFromString(s string) []rune {
	count := 0
	for range s {
		count++
	}
	if count == 0 {
		return []rune{}
	}
	runes := make([]rune, count, mgo_round_up_size(uintptr(count)*4, false)/4)
	count = 0
	for _, r := range s {
		runes[count] = r
		count++
	}
	return runes
}

func isSurrogate(r rune) bool { return r>>11 == 0xd800>>11 }

func encodedLength(r rune) int {
	switch {
	case uint32(r) < 0x80:
		return 1
	case uint32(r) < 0x800:
		return 2
	case r < 0x10000 || r > maxRune:
		return 3
	}
	return 4
}

// encodeRune writes r in UTF-8, or U+FFFD if it is no character, and returns the length.
func encodeRune(to []byte, r rune) int {
	if uint32(r) < 0x80 {
		to[0] = byte(r)
		return 1
	}
	if uint32(r) > maxRune || isSurrogate(r) {
		r = runeError
	}
	length := encodedLength(r)
	for i := length - 1; i > 0; i-- {
		to[i] = 0x80 | byte(r)&0x3f
		r >>= 6
	}
	to[0] = ^(byte(0xff) >> length) | byte(r)
	return length
}

// decodeRune decodes the character at s[at], which is not ASCII. A bad encoding is one byte of U+FFFD.
//
//mgo:export
func decodeRune(s string, at int) (r rune, next int) {
	s = s[at:]
	follows := func(i int) bool { return i < len(s) && s[i]&0xc0 == 0x80 }
	switch first := rune(s[0]); {
	case first < 0xc2 || !follows(1):
	case first < 0xe0:
		return first&0x1f<<6 | rune(s[1]&0x3f), at + 2
	case !follows(2):
	case first < 0xf0:
		r = first&0x0f<<12 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f)
		if r >= 0x800 && !isSurrogate(r) {
			return r, at + 3
		}
	case follows(3):
		r = first&0x0f<<18 | rune(s[1]&0x3f)<<12 | rune(s[2]&0x3f)<<6 | rune(s[3]&0x3f)
		if r >= 0x10000 && r <= maxRune {
			return r, at + 4
		}
	}
	return runeError, at + 1
}
