package time

// Format writes t in the way that layout shows; see Layout.
func (t Time) Format(layout string) string {
	return string(t.AppendFormat(make([]byte, 0, 64), layout))
}

// AppendFormat is like Format, but appends to b.
func (t Time) AppendFormat(b []byte, layout string) []byte {
	var f formatter
	f.zoneName, f.offset = t.Zone()
	f.days, f.second = floorDivide(t.Unix()+int64(f.offset), secondsPerDay)
	f.year, f.month, f.day = dateFromDays(f.days)
	f.nanosecond = t.Nanosecond()
	for layout != "" {
		field, start, end := nextElement(layout)
		for i := range start { // Too few to be worth a copy.
			b = append(b, layout[i])
		}
		b = f.appendElement(b, field, layout[start:end])
		layout = layout[end:]
	}
	return b
}

// A formatter is a time taken apart.
type formatter struct {
	days, second int64
	year, day    int
	month        Month
	nanosecond   int
	zoneName     string
	offset       int
}

func (f *formatter) appendElement(b []byte, field field, element string) []byte {
	switch field {
	case yearField:
		if len(element) == 2 {
			return appendNumber(b, max(f.year, -f.year)%100, 2)
		}
		return appendNumber(b, f.year, 4)
	case monthField:
		return appendPadded(b, int(f.month), element)
	case dayField:
		return appendPadded(b, f.day, element)
	case yearDayField:
		_, day := ordinalDate(f.days)
		return appendPadded(b, day, element)
	case hourField:
		return appendPadded(b, int(f.second/3600), element)
	case hour12Field:
		return appendPadded(b, int(f.second/3600+11)%12+1, element)
	case minuteField:
		return appendPadded(b, int(f.second/60%60), element)
	case secondField:
		return appendPadded(b, int(f.second%60), element)
	case monthNameField:
		return append(b, spelled(monthNames[f.month-1], element)...)
	case weekdayField:
		return append(b, spelled(dayNames[weekdayOf(f.days)], element)...)
	case fractionField:
		return appendFraction(b, f.nanosecond, element)
	case meridiemField:
		if f.second < secondsPerDay/2 {
			return append(b, element[0]-'p'+'a', element[1])
		}
		return append(b, element...)
	case zoneNameField:
		if f.zoneName == "" {
			return appendOffset(b, f.offset, "-0700")
		}
		return append(b, f.zoneName...)
	case offsetField:
		return appendOffset(b, f.offset, element)
	}
	return b
}

// spelled abbreviates a name if the element is abbreviated.
func spelled(name, element string) string {
	if len(element) == 3 {
		return name[:3]
	}
	return name
}

func appendPadded(b []byte, n int, element string) []byte {
	if element[0] != '_' {
		return appendNumber(b, n, len(element))
	}
	if len(element) == 3 && n < 100 {
		b = append(b, ' ')
	}
	if n < 10 {
		b = append(b, ' ')
	}
	return appendNumber(b, n, 1)
}

func appendFraction(b []byte, nanosecond int, element string) []byte {
	start := len(b)
	b = appendNumber(append(b, element[0]), nanosecond, 9)
	b = b[:start+min(len(element), 10)]
	if element[1] == '9' {
		if b = trimZeros(b); len(b) == start+1 {
			return b[:start]
		}
	}
	return b
}

func appendOffset(b []byte, offset int, element string) []byte {
	if offset == 0 && element[0] == 'Z' {
		return append(b, 'Z')
	}
	sign := byte('+')
	if offset <= -60 {
		sign, offset = '-', -offset
	}
	b = appendNumber(append(b, sign), offset/3600, 2)
	for rest, unit := element[3:], 60; rest != ""; rest, unit = rest[2:], 1 {
		if rest[0] == ':' {
			b, rest = append(b, ':'), rest[1:]
		}
		b = appendNumber(b, offset/unit%60, 2)
	}
	return b
}

// String writes t for debugging, with its monotonic reading, if it has one, as "m=±seconds".
func (t Time) String() string {
	text := t.AppendFormat(make([]byte, 0, 80), "2006-01-02 15:04:05.999999999 -0700 MST")
	if t.isMonotonic() {
		reading, sign := int(t.fine-monotonicBias-startedAt), " m=+"
		if reading < 0 {
			reading, sign = -reading, " m=-"
		}
		text = appendNumber(append(text, sign...), reading/billion, 1)
		text = appendNumber(append(text, '.'), reading%billion, 9)
	}
	return string(text)
}

// GoString writes t as a call of Date.
func (t Time) GoString() string {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	text := appendNumber([]byte("time.Date("), year, 1)
	text = append(text, ", time."+month.String()...)
	for _, n := range [...]int{day, hour, minute, second, t.Nanosecond()} {
		text = appendNumber(append(text, ", "...), n, 1)
	}
	switch loc := t.Location(); loc {
	case UTC:
		return string(text) + ", time.UTC)"
	case Local:
		return string(text) + ", time.Local)"
	default:
		return string(text) + ", time.Location(" + quote(loc.name) + "))"
	}
}
