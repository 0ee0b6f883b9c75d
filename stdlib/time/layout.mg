package time

// Layouts for Format and Parse. A layout shows how one particular time, that of Layout, would be written.
const (
	Layout      = "01/02 03:04:05PM '06 -0700"
	ANSIC       = "Mon Jan _2 15:04:05 2006"
	UnixDate    = "Mon Jan _2 15:04:05 MST 2006"
	RubyDate    = "Mon Jan 02 15:04:05 -0700 2006"
	RFC822      = "02 Jan 06 15:04 MST"
	RFC822Z     = "02 Jan 06 15:04 -0700"
	RFC850      = "Monday, 02-Jan-06 15:04:05 MST"
	RFC1123     = "Mon, 02 Jan 2006 15:04:05 MST"
	RFC1123Z    = "Mon, 02 Jan 2006 15:04:05 -0700"
	RFC3339     = "2006-01-02T15:04:05Z07:00"
	RFC3339Nano = "2006-01-02T15:04:05.999999999Z07:00"
	Kitchen     = "3:04PM"
	Stamp       = "Jan _2 15:04:05"
	StampMilli  = "Jan _2 15:04:05.000"
	StampMicro  = "Jan _2 15:04:05.000000"
	StampNano   = "Jan _2 15:04:05.000000000"
	DateTime    = "2006-01-02 15:04:05"
	DateOnly    = "2006-01-02"
	TimeOnly    = "15:04:05"
)

// A field is the part of a time that an element of a layout stands for. The element's own text tells
// the rest: its length is the width, and its first character the padding.
type field uint8

const (
	noField field = iota
	yearField
	monthField
	dayField
	yearDayField
	hourField
	hour12Field
	minuteField
	secondField
	monthNameField
	weekdayField
	fractionField
	meridiemField
	zoneNameField
	offsetField
)

// nextElement finds the first element of a layout, which is layout[start:end].
func nextElement(layout string) (f field, start, end int) {
	for start = range len(layout) {
		if f, size := elementAt(layout[start:]); f != noField {
			return f, start, start + size
		}
	}
	return noField, len(layout), len(layout)
}

var fieldOfDigit = [...]field{1: monthField, 2: dayField, 3: hour12Field, 4: minuteField, 5: secondField, 6: yearField}

// elementAt recognises an element at the start of s.
func elementAt(s string) (f field, size int) {
	switch s[0] {
	case '0':
		if len(s) > 1 && '1' <= s[1] && s[1] <= '6' {
			return fieldOfDigit[s[1]-'0'], 2
		} else if hasPrefix(s, "002") {
			return yearDayField, 3
		}
	case '1', '2', '3', '4', '5':
		if hasPrefix(s, "15") {
			return hourField, 2
		} else if hasPrefix(s, "2006") {
			return yearField, 4
		}
		return fieldOfDigit[s[0]-'0'], 1
	case '_':
		if hasPrefix(s, "_2") && !hasPrefix(s, "_2006") {
			return dayField, 2
		} else if hasPrefix(s, "__2") {
			return yearDayField, 3
		}
	case 'J':
		return nameAt(s, "January", monthNameField)
	case 'M':
		if hasPrefix(s, "MST") {
			return zoneNameField, 3
		}
		return nameAt(s, "Monday", weekdayField)
	case 'P', 'p':
		if hasPrefix(s, "PM") || hasPrefix(s, "pm") {
			return meridiemField, 2
		}
	case '-', 'Z':
		return offsetAt(s)
	case '.', ',':
		return fractionAt(s)
	}
	return noField, 0
}

// nameAt recognises a name, or its first three letters when they do not begin another word.
func nameAt(s, name string, f field) (field, int) {
	switch {
	case hasPrefix(s, name):
		return f, len(name)
	case hasPrefix(s, name[:3]) && (len(s) == 3 || s[3] < 'a' || s[3] > 'z'):
		return f, 3
	}
	return noField, 0
}

var offsetForms = [...]string{"07:00:00", "070000", "07:00", "0700", "07"}

func offsetAt(s string) (field, int) {
	if hasPrefix(s[1:], "07") {
		for _, form := range offsetForms {
			if hasPrefix(s[1:], form) {
				return offsetField, 1 + len(form)
			}
		}
	}
	return noField, 0
}

// fractionAt recognises a separator before a number that is all zeros or all nines.
func fractionAt(s string) (field, int) {
	digits, _ := cutDigits(s[1:])
	if digits == "" || digits[0] != '0' && digits[0] != '9' {
		return noField, 0
	}
	for i := range len(digits) {
		if digits[i] != digits[0] {
			return noField, 0
		}
	}
	return fractionField, 1 + len(digits)
}
