package time

// A ParseError tells why a text is not a time in a layout.
type ParseError struct {
	Layout     string
	Value      string
	LayoutElem string
	ValueElem  string
	Message    string
}

// Error describes the mismatch.
func (e *ParseError) Error() string {
	if e.Message != "" {
		return "parsing time " + quote(e.Value) + e.Message
	}
	return "parsing time " + quote(e.Value) + " as " + quote(e.Layout) +
		": cannot parse " + quote(e.ValueElem) + " as " + quote(e.LayoutElem)
}

// Parse reads a time that is written in the way layout shows; see Layout. Parts that the layout lacks
// are zero, or one. A time with no zone is in UTC; one whose zone Local uses is in Local.
func Parse(layout, value string) (Time, error) { return parse(layout, value, UTC, Local) }

// ParseInLocation is like Parse, with loc in the place of both UTC and Local.
func ParseInLocation(layout, value string, loc *Location) (Time, error) {
	return parse(layout, value, loc, loc)
}

const absent = -1

// A parser collects the parts of a time from the front of rest.
type parser struct {
	rest       string
	outOfRange string // the name of a part that was well formed but impossible

	year, month, day, yearDay        int
	hour, minute, second, nanosecond int
	meridiem                         byte // 'a', 'p' or zero
	isUTC, hasOffset                 bool
	offset                           int
	zoneName                         string
}

func parse(layout, value string, unzoned, known *Location) (Time, error) {
	p := parser{rest: value, month: absent, day: absent, yearDay: absent}
	fail := func(element, found, message string) (Time, error) {
		return Time{}, &ParseError{layout, value, element, found, message}
	}
	for remaining := layout; remaining != ""; {
		field, start, end := nextElement(remaining)
		literal, element := remaining[:start], remaining[start:end]
		remaining = remaining[end:]
		if !p.literal(literal) {
			return fail(literal, p.rest, "")
		}
		before := p.rest
		ok := p.element(field, element, remaining)
		if p.outOfRange != "" {
			return fail(element, p.rest, ": "+p.outOfRange+" out of range")
		} else if !ok {
			return fail(element, before, "")
		}
	}
	if p.rest != "" {
		return fail("", p.rest, ": extra text: "+quote(p.rest))
	}
	if problem := p.settleDate(); problem != "" {
		return fail("", "", ": "+problem)
	}
	return p.time(unzoned, known), nil
}

// literal matches text between elements, in which a run of spaces stands for any other.
func (p *parser) literal(text string) bool {
	for i := range len(text) {
		switch {
		case text[i] != ' ':
			if !p.skip(text[i]) {
				return false
			}
		case i > 0 && text[i-1] == ' ':
		case p.rest != "" && p.rest[0] != ' ':
			return false
		default:
			for p.skip(' ') {
			}
		}
	}
	return true
}

func (p *parser) skip(c byte) bool {
	found := p.rest != "" && p.rest[0] == c
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *parser) element(field field, element, remainingLayout string) (ok bool) {
	switch field {
	case noField:
		return true
	case yearField:
		if p.year, p.rest, ok = cutNumber(p.rest, len(element), len(element)); len(element) == 2 {
			p.year = 1969 + (p.year+31)%100
		}
	case monthField:
		ok = p.number(&p.month, element, 2) && p.within(p.month, 1, 12, "month")
	case dayField:
		ok = p.number(&p.day, element, 2)
	case yearDayField:
		ok = p.number(&p.yearDay, element, 3)
	case hourField:
		ok = p.number(&p.hour, element, 2) && p.within(p.hour, 0, 23, "hour")
	case hour12Field:
		ok = p.number(&p.hour, element, 2) && p.within(p.hour, 0, 12, "hour")
	case minuteField:
		ok = p.number(&p.minute, element, 2) && p.within(p.minute, 0, 59, "minute")
	case secondField:
		ok = p.number(&p.second, element, 2) && p.within(p.second, 0, 59, "second")
		if next, _, _ := nextElement(remainingLayout); ok && next != fractionField {
			p.fraction(".9")
		}
	case monthNameField:
		p.month, ok = p.name(monthNames[:], element)
		p.month++
	case weekdayField:
		_, ok = p.name(dayNames[:], element)
	case fractionField:
		ok = p.fraction(element)
	case meridiemField:
		ok = len(p.rest) >= 2 && p.rest[1] == element[1] && (p.rest[0] == element[0] || p.rest[0] == element[0]-'p'+'a')
		if ok {
			p.meridiem, p.rest = p.rest[0]|0x20, p.rest[2:]
		}
	case zoneNameField:
		ok = p.zoneAbbreviation()
	case offsetField:
		ok = p.zoneOffset(element)
	}
	return ok
}

// number reads up to width digits, or exactly that many if the element is padded with zeros.
func (p *parser) number(into *int, element string, width int) (ok bool) {
	for i := 0; element[i] == '_'; i++ {
		p.skip(' ')
	}
	fewest := 1
	if element[0] == '0' {
		fewest = width
	}
	*into, p.rest, ok = cutNumber(p.rest, fewest, width)
	return ok
}

func (p *parser) within(n, least, most int, part string) bool {
	if n < least || n > most {
		p.outOfRange = part
	}
	return p.outOfRange == ""
}

// name reads one of names, in either case.
func (p *parser) name(names []string, element string) (index int, ok bool) {
	for index, name := range names {
		name = spelled(name, element)
		same := 0
		for same < len(name) && same < len(p.rest) && name[same]|0x20 == p.rest[same]|0x20 {
			same++
		}
		if same == len(name) {
			p.rest = p.rest[same:]
			return index, true
		}
	}
	return 0, false
}

// fraction reads as many digits as the element has zeros or, if it has nines, as many as there are.
func (p *parser) fraction(element string) bool {
	var digits string
	if p.rest != "" && (p.rest[0] == '.' || p.rest[0] == ',') {
		digits, _ = cutDigits(p.rest[1:])
	}
	if element[1] == '0' {
		if len(digits) < len(element)-1 {
			return false
		}
		digits = digits[:len(element)-1]
	}
	if digits != "" {
		p.nanosecond, _, _ = cutNumber(digits, 1, 9)
		for n := len(digits); n < 9; n++ {
			p.nanosecond *= 10
		}
		p.rest = p.rest[1+len(digits):]
	}
	return true
}

func (p *parser) zoneOffset(element string) bool {
	if element[0] == 'Z' && p.skip('Z') {
		p.isUTC = true
		return true
	}
	if len(p.rest) < len(element) {
		return false
	}
	text := p.rest[:len(element)]
	var parts [3]int // hours, minutes and seconds
	for i, n := 1, 0; i < len(text); i, n = i+2, n+1 {
		if element[i] == ':' {
			if i++; text[i-1] != ':' {
				return false
			}
		}
		var ok bool
		if parts[n], _, ok = cutNumber(text[i:], 2, 2); !ok {
			return false
		}
	}
	p.rest, p.hasOffset, p.offset = p.rest[len(text):], true, parts[0]*3600+parts[1]*60+parts[2]
	if text[0] == '-' {
		p.offset = -p.offset
	}
	return p.within(parts[2], 0, 60, "time zone offset second") && p.within(parts[1], 0, 60, "time zone offset minute") &&
		p.within(parts[0], 0, 24, "time zone offset hour") && (text[0] == '+' || text[0] == '-')
}

func (p *parser) zoneAbbreviation() bool {
	size := 3
	if hasPrefix(p.rest, "UTC") {
		p.isUTC = true
	} else if size = abbreviationSize(p.rest); size > 0 {
		p.zoneName = p.rest[:size]
	}
	p.rest = p.rest[size:]
	return size > 0
}

// abbreviationSize measures what looks like a zone's name at the start of s. No standard lists them.
func abbreviationSize(s string) int {
	capitals := 0
	for capitals < len(s) && 'A' <= s[capitals] && s[capitals] <= 'Z' {
		capitals++
	}
	switch {
	case len(s) < 3:
		return 0
	case hasPrefix(s, "GMT"):
		_, size := signedHours(s[3:])
		return 3 + size
	case hasPrefix(s, "ChST"), hasPrefix(s, "MeST"), capitals == 4 && hasPrefix(s, "WITA"):
		return 4
	case capitals == 3, (capitals == 4 || capitals == 5) && s[capitals-1] == 'T':
		return capitals
	}
	_, size := signedHours(s)
	return size
}

// signedHours reads an offset such as "+3" or "-04", and gives a size of zero if there is none.
func signedHours(s string) (hours, size int) {
	if s == "" || s[0] != '+' && s[0] != '-' {
		return 0, 0
	}
	hours, rest, ok := cutNumber(s[1:], 1, 18)
	if !ok || hours > 23 {
		return 0, 0
	}
	if s[0] == '-' {
		hours = -hours
	}
	return hours, len(s) - len(rest)
}

// settleDate fills in the month and day, and returns what is wrong with them, if anything.
func (p *parser) settleDate() (problem string) {
	if p.yearDay != absent {
		year, month, day := dateFromDays(daysFromDate(p.year, January, p.yearDay))
		switch {
		case year != p.year:
			return "day-of-year out of range"
		case p.month != absent && p.month != int(month):
			return "day-of-year does not match month"
		case p.day != absent && p.day != day:
			return "day-of-year does not match day"
		}
		p.month, p.day = int(month), day
	}
	if p.month = max(p.month, 1); p.day == absent {
		p.day = 1
	}
	if p.day < 1 || p.day > daysInMonth(p.year, Month(p.month)) {
		return "day out of range"
	}
	return ""
}

func (p *parser) time(unzoned, known *Location) Time {
	if p.meridiem == 'p' && p.hour < 12 {
		p.hour += 12
	} else if p.meridiem == 'a' && p.hour == 12 {
		p.hour = 0
	}
	if p.isUTC || p.hasOffset || p.zoneName != "" {
		unzoned = &utcLocation
	}
	t := Date(p.year, Month(p.month), p.day, p.hour, p.minute, p.second, p.nanosecond, unzoned)
	switch {
	case p.isUTC:
	case p.hasOffset:
		t.wall -= int64(p.offset)
		if z := known.periodAt(t.Unix()); z.offset == p.offset && (p.zoneName == "" || p.zoneName == z.name) {
			return t.In(known)
		}
		return t.In(FixedZone(p.zoneName, p.offset))
	case p.zoneName != "":
		if offset, found := known.offsetOf(p.zoneName, t.Unix()); found {
			t.wall -= int64(offset)
			return t.In(known)
		}
		hours := 0
		if hasPrefix(p.zoneName, "GMT") {
			hours, _ = signedHours(p.zoneName[3:])
		}
		return t.In(FixedZone(p.zoneName, hours*3600))
	}
	return t
}
