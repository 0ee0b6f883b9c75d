package time

// A yearlyRule says when daylight saving time starts and ends in every year. Zone files end with one,
// written like POSIX's TZ variable: "CET-1CEST,M3.5.0,M10.5.0/3".
type yearlyRule struct {
	standard, daylight zone
	start, end         changeover
}

// A changeover is the moment in a year at which the clocks change.
type changeover struct {
	form        byte // 'M' for a weekday of a month, 'J' for a day that ignores leap days, 0 for a day from zero
	month, week int  // The week is from 1, and 5 means the last.
	day         int
	second      int // of the day, by the clock that is being left
}

// in returns the Unix time of the changeover in a year, for the zone that it ends.
func (c changeover) in(year int, leaving zone) int64 {
	days := daysFromDate(year, January, 1+c.day)
	switch c.form {
	case 'J':
		if c.day < 60 || !isLeapYear(year) {
			days--
		}
	case 'M':
		first := daysFromDate(year, Month(c.month), 1)
		day := (c.day-int(weekdayOf(first))+7)%7 + 7*(c.week-1)
		if day >= daysInMonth(year, Month(c.month)) {
			day -= 7
		}
		days = first + int64(day)
	}
	return days*secondsPerDay + int64(c.second-leaving.offset)
}

func (r *yearlyRule) periodAt(unix int64) period {
	thisYear, _, _ := dateFromDays(unix / secondsPerDay)
	found := period{r.standard, dawn, forever}
	consider := func(at int64, entering zone) {
		if at > unix {
			found.end = min(found.end, at)
		} else if at >= found.start {
			found.zone, found.start = entering, at
		}
	}
	for year := thisYear - 1; year <= thisYear+1; year++ {
		consider(r.start.in(year, r.standard), r.daylight)
		consider(r.end.in(year, r.daylight), r.standard)
	}
	return found
}

type ruleParser struct {
	rest   string
	failed bool
}

// parseYearlyRule returns nil if the text is malformed or has no daylight saving time.
func parseYearlyRule(text string) *yearlyRule {
	p, r := ruleParser{rest: text}, new(yearlyRule)
	r.standard = zone{p.name(), -p.clock(), false}
	r.daylight = zone{p.name(), r.standard.offset + 3600, true}
	if p.rest != "" && p.rest[0] != ',' {
		r.daylight.offset = -p.clock()
	}
	if p.rest == "" {
		p.rest = ",M3.2.0,M11.1.0" // The default is the rule of the United States.
	}
	r.start, r.end = p.changeover(), p.changeover()
	if p.failed || p.rest != "" {
		return nil
	}
	return r
}

func (p *ruleParser) skip(prefix string) bool {
	found := hasPrefix(p.rest, prefix)
	if found {
		p.rest = p.rest[len(prefix):]
	}
	return found
}

func (p *ruleParser) expect(prefix string) { p.failed = !p.skip(prefix) || p.failed }

func (p *ruleParser) number(least, most int) int {
	n, rest, ok := cutNumber(p.rest, 1, 3)
	p.rest, p.failed = rest, p.failed || !ok || n < least || n > most
	return n
}

func (p *ruleParser) name() string {
	quoted, n := p.skip("<"), 0
	for n < len(p.rest) && p.rest[n] != '>' && (quoted || p.rest[n] >= 'A') {
		n++
	}
	name := p.rest[:n]
	p.rest, p.failed = p.rest[n:], p.failed || n == 0
	if quoted {
		p.expect(">")
	}
	return name
}

// clock reads a signed hh[:mm[:ss]], as seconds.
func (p *ruleParser) clock() int {
	negative := !p.skip("+") && p.skip("-")
	seconds := p.number(0, 7*24) * 3600
	for unit := 60; unit > 0 && p.skip(":"); unit /= 60 {
		seconds += p.number(0, 59) * unit
	}
	if negative {
		return -seconds
	}
	return seconds
}

func (p *ruleParser) changeover() changeover {
	c := changeover{second: 2 * 3600}
	switch p.expect(","); {
	case p.skip("M"):
		c.form, c.month = 'M', p.number(1, 12)
		p.expect(".")
		c.week = p.number(1, 5)
		p.expect(".")
		c.day = p.number(0, 6)
	case p.skip("J"):
		c.form, c.day = 'J', p.number(1, 365)
	default:
		c.day = p.number(0, 365)
	}
	if p.skip("/") {
		c.second = p.clock()
	}
	return c
}
