package time

// A Month is a month of the year, from January = 1.
type Month int

// The months.
const (
	January Month = iota + 1
	February
	March
	April
	May
	June
	July
	August
	September
	October
	November
	December
)

// A Weekday is a day of the week, from Sunday = 0.
type Weekday int

// The days of the week.
const (
	Sunday Weekday = iota
	Monday
	Tuesday
	Wednesday
	Thursday
	Friday
	Saturday
)

var monthNames = [...]string{
	"January", "February", "March", "April", "May", "June",
	"July", "August", "September", "October", "November", "December",
}

var dayNames = [...]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}

// String returns the month's English name.
func (m Month) String() string {
	if m < January || m > December {
		return "%!Month(" + unsignedText(uint(m)) + ")"
	}
	return monthNames[m-1]
}

// String returns the day's English name.
func (d Weekday) String() string {
	if d < Sunday || d > Saturday {
		return "%!Weekday(" + unsignedText(uint(d)) + ")"
	}
	return dayNames[d]
}

func unsignedText(n uint) string {
	return string(append(appendNumber(nil, int(n/10), 0), byte('0'+n%10)))
}

// The calendar repeats every 400 years, an era. Within one, the two functions below count years from
// March 1. That puts the leap day last, and gives the months a pattern of 153 days in every five.
const (
	daysPerEra      = 146_097
	unixEpochInEras = 719_468 // January 1, 1970, in days since March 1 of year 0
)

// daysFromDate returns the days since January 1, 1970. The day may lie outside the month.
func daysFromDate(year int, month Month, day int) int64 {
	fromMarch := int64(month - March)
	if month < March {
		year, fromMarch = year-1, fromMarch+12
	}
	era, years := floorDivide(int64(year), 400)
	days := years*365 + years/4 - years/100 + (153*fromMarch+2)/5 + int64(day) - 1
	return era*daysPerEra + days - unixEpochInEras
}

// dateFromDays is the inverse of daysFromDate.
func dateFromDays(unixDays int64) (year int, month Month, day int) {
	era, inEra := floorDivide(unixDays+unixEpochInEras, daysPerEra)
	// Counted in quarters of a day, every century is as long as the others, and so is every year in it.
	const daysPerFourYears = 4*365 + 1
	quarters := 4*uint32(inEra) + 3
	centuries, quarters := quarters/daysPerEra, quarters%daysPerEra|3
	years, days := quarters/daysPerFourYears, quarters%daysPerFourYears/4
	fromMarch := (5*days + 2) / 153
	year, month, day = int(era*400)+int(centuries*100+years), March+Month(fromMarch), int(days-(153*fromMarch+2)/5+1)
	if month > December {
		year, month = year+1, month-12
	}
	return year, month, day
}

func weekdayOf(unixDays int64) Weekday {
	_, day := floorDivide(unixDays+int64(Thursday), 7)
	return Weekday(day)
}

func isLeapYear(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

func daysInMonth(year int, month Month) int {
	switch month {
	case April, June, September, November:
		return 30
	case February:
		if isLeapYear(year) {
			return 29
		}
		return 28
	}
	return 31
}

// Date returns the time that clocks in loc show as the given date. Values beyond their usual ranges
// carry over, so October 32 is November 1. A time that a change of zone skips or repeats is read in
// one of the two zones. Date panics if loc is nil.
func Date(year int, month Month, day, hour, min, sec, nsec int, loc *Location) Time {
	if loc == nil {
		panic("time: missing Location in call to Date")
	}
	years, months := floorDivide(int64(month)-1, 12)
	carry, nanoseconds := floorDivide(int64(nsec), billion)
	shown := daysFromDate(year+int(years), Month(months+1), day)*secondsPerDay +
		int64(hour)*3600 + int64(min)*60 + int64(sec) + carry
	guess := shown - int64(loc.periodAt(shown).offset)
	return Time{shown - int64(loc.periodAt(guess).offset) + unixEpoch, nanoseconds, nil}.In(loc)
}

// shown returns the day, counted from 1970, and the second within it that t's location shows.
func (t Time) shown() (unixDays, second int64) {
	_, offset := t.Zone()
	return floorDivide(t.Unix()+int64(offset), secondsPerDay)
}

// Date returns the year, month and day of t.
func (t Time) Date() (year int, month Month, day int) {
	days, _ := t.shown()
	return dateFromDays(days)
}

// Year returns the year of t.
func (t Time) Year() int {
	year, _, _ := t.Date()
	return year
}

// Month returns the month of t.
func (t Time) Month() Month {
	_, month, _ := t.Date()
	return month
}

// Day returns the day of the month.
func (t Time) Day() int {
	_, _, day := t.Date()
	return day
}

// Weekday returns the day of the week.
func (t Time) Weekday() Weekday {
	days, _ := t.shown()
	return weekdayOf(days)
}

// YearDay returns the day of the year, from 1 to 366.
func (t Time) YearDay() int {
	days, _ := t.shown()
	_, day := ordinalDate(days)
	return day
}

func ordinalDate(unixDays int64) (year, day int) {
	year, _, _ = dateFromDays(unixDays)
	return year, int(unixDays-daysFromDate(year, January, 1)) + 1
}

// ISOWeek returns the ISO 8601 year and week of t. Weeks start on Monday, and each belongs to the
// year of its Thursday.
func (t Time) ISOWeek() (year, week int) {
	days, _ := t.shown()
	sinceMonday := int64(weekdayOf(days)+6) % 7
	year, thursday := ordinalDate(days - sinceMonday + 3)
	return year, (thursday + 6) / 7
}

// Clock returns the time of day.
func (t Time) Clock() (hour, min, sec int) {
	_, second := t.shown()
	return int(second / 3600), int(second / 60 % 60), int(second % 60)
}

// Hour returns the hour of the day, from 0 to 23.
func (t Time) Hour() int {
	hour, _, _ := t.Clock()
	return hour
}

// Minute returns the minute of the hour.
func (t Time) Minute() int {
	_, minute, _ := t.Clock()
	return minute
}

// Second returns the second of the minute.
func (t Time) Second() int {
	_, _, second := t.Clock()
	return second
}

// AddDate moves t along the calendar of its location, carrying over as Date does.
func (t Time) AddDate(years int, months int, days int) Time {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return Date(year+years, month+Month(months), day+days, hour, minute, second, t.Nanosecond(), t.Location())
}
