package time

// Package os imports time, so every program carries it. These few functions spare it strconv.

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func hasPrefix(s, prefix string) bool { return len(s) >= len(prefix) && s[:len(prefix)] == prefix }

// cutDigits splits s after its leading decimal digits.
func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// cutNumber reads between fewest and most digits from the start of s.
func cutNumber(s string, fewest, most int) (value int, rest string, ok bool) {
	n := 0
	for ; n < most && n < len(s) && isDigit(s[n]); n++ {
		value = value*10 + int(s[n]-'0')
	}
	if n < fewest {
		return 0, s, false
	}
	return value, s[n:], true
}

// appendNumber appends n in decimal, padded with zeros to at least width digits.
func appendNumber(text []byte, n, width int) []byte {
	size := uint(n)
	if width == 2 && size < 100 {
		return append(text, byte('0'+size/10), byte('0'+size%10))
	}
	if width == 4 && size < 10000 {
		return append(text, byte('0'+size/1000), byte('0'+size/100%10), byte('0'+size/10%10), byte('0'+size%10))
	}
	if n < 0 {
		text, size = append(text, '-'), -size
	}
	var digits [20]byte
	start := len(digits)
	for ; size > 0 || len(digits)-start < width; size /= 10 {
		start--
		digits[start] = byte('0' + size%10)
	}
	return append(text, digits[start:]...)
}

// trimZeros drops the zeros at the end of text, which must hold something else too.
func trimZeros(text []byte) []byte {
	for text[len(text)-1] == '0' {
		text = text[:len(text)-1]
	}
	return text
}

// quote returns s as a Go string literal of ASCII characters.
func quote(s string) string {
	const hex = "0123456789abcdef"
	text := []byte{'"'}
	for i := range len(s) {
		switch c := s[i]; {
		case c < ' ' || c >= 0x80:
			text = append(text, '\\', 'x', hex[c>>4], hex[c&15])
		case c == '"' || c == '\\':
			text = append(text, '\\', c)
		default:
			text = append(text, c)
		}
	}
	return string(append(text, '"'))
}
