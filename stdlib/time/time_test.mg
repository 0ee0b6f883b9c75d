package time_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	. "time"
)

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

// ruleZone builds a zone file that has no transitions, only a rule, so no database is needed.
func ruleZone(t *testing.T, rule string) *Location {
	block := "TZif2" + string(make([]byte, 15+16)) + "\x00\x00\x00\x01\x00\x00\x00\x04" + "\x00\x00\x00\x00\x00\x00" + "LMT\x00"
	loc, err := LoadLocationFromTZData("test", []byte(block+block+"\n"+rule+"\n"))
	if err != nil {
		t.Fatal(err)
	}
	return loc
}

func TestCalendarCountsEveryDay(t *testing.T) {
	now, weekday := Date(1599, December, 31, 12, 0, 0, 0, UTC), Friday
	for year := 1600; year <= 2101; year++ {
		lengths, yearDay := []int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}, 0
		if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
			lengths[1]++
		}
		for month, length := range lengths {
			for day := 1; day <= length; day++ {
				now, weekday, yearDay = now.Add(24*Hour), (weekday+1)%7, yearDay+1
				y, m, d := now.Date()
				if y != year || int(m) != month+1 || d != day || now.Weekday() != weekday || now.YearDay() != yearDay ||
					Date(y, m, d, 12, 0, 0, 0, UTC) != now {
					t.Fatalf("%d-%d-%d is shown as %v", year, month+1, day, now)
				}
			}
		}
	}
}

func TestArithmetic(t *testing.T) {
	base := Date(2024, January, 31, 23, 59, 59, 5e8, UTC)
	expect(t, base.AddDate(0, 1, 0), "2024-03-02 23:59:59.5 +0000 UTC")
	expect(t, base.Round(Second), "2024-02-01 00:00:00 +0000 UTC")
	expect(t, base.Truncate(7*Minute), "2024-01-31 23:59:00 +0000 UTC")
	expect(t, base.Sub(Time{}), "2562047h47m16.854775807s")
	expect(t, Unix(-1, -1).UnixMilli(), "-1001")
	expect(t, fmt.Sprint(Date(2021, January, 3, 0, 0, 0, 0, UTC).ISOWeek()), "2020 53")
	now := Now()
	expect(t, now.Add(-Hour).Sub(now), "-1h0m0s")
	expect(t, now.Add(1<<63-1).Add(1<<63-1).After(now), "true")
	expect(t, now.Round(0).Equal(now), "true")
}

func TestDaylightSaving(t *testing.T) {
	york, sydney := ruleZone(t, "EST5EDT,M3.2.0,M11.1.0"), ruleZone(t, "AEST-10AEDT,M10.1.0,M4.1.0/3")
	expect(t, Date(2040, March, 11, 6, 59, 59, 0, UTC).In(york), "2040-03-11 01:59:59 -0500 EST")
	expect(t, Date(2040, March, 11, 7, 0, 0, 0, UTC).In(york), "2040-03-11 03:00:00 -0400 EDT")
	expect(t, Date(2040, November, 4, 1, 30, 0, 0, york), "2040-11-04 01:30:00 -0400 EDT")
	expect(t, Date(2040, January, 1, 0, 0, 0, 0, sydney), "2040-01-01 00:00:00 +1100 AEDT")
	_, end := Date(2040, July, 1, 0, 0, 0, 0, york).ZoneBounds()
	expect(t, end.UTC(), "2040-11-04 06:00:00 +0000 UTC")
	_, err := LoadLocation("../etc/passwd")
	expect(t, err, "time: invalid location name")
	_, err = LoadLocationFromTZData("cut", []byte("TZif2"))
	expect(t, err, "malformed time zone information")
}

func TestFormat(t *testing.T) {
	when := Date(2009, February, 4, 21, 0, 57, 12_345_600, FixedZone("PST", -8*3600))
	for layout, want := range map[string]string{
		ANSIC:                     "Wed Feb  4 21:00:57 2009",
		RFC850:                    "Wednesday, 04-Feb-09 21:00:57 PST",
		RFC3339Nano:               "2009-02-04T21:00:57.0123456-08:00",
		Kitchen:                   "9:00PM",
		"__2 002 ,000 Z07 pm":     " 35 035 ,012 -08 pm",
		"Janet Month _2006 .9 .0": "Janet Month _2009  .0",
	} {
		expect(t, when.Format(layout), want)
	}
	expect(t, when.UTC().GoString(), "time.Date(2009, time.February, 5, 5, 0, 57, 12345600, time.UTC)")
}

func TestParseErrors(t *testing.T) {
	for _, c := range [][3]string{
		{DateOnly, "2023-02-29", ": day out of range"},
		{DateOnly, "2023-13-01", ": month out of range"},
		{DateOnly, "2023-01-01 x", `: extra text: " x"`},
		{DateOnly, "2023/01/01", ` as "2006-01-02": cannot parse "/01/01" as "-"`},
		{TimeOnly, "12:5:00", ` as "15:04:05": cannot parse "5:00" as "04"`},
		{"2006 002", "2023 366", ": day-of-year out of range"},
	} {
		_, err := Parse(c[0], c[1])
		expect(t, err, fmt.Sprintf("parsing time %q%s", c[1], c[2]))
	}
}

func TestRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		when := Unix(random.Int64N(1<<36)-1<<35, random.Int64N(1e9)).In(FixedZone("", 900*(random.IntN(96)-48)))
		var fromJSON, fromBinary Time
		text, _ := when.MarshalJSON()
		binary, _ := when.MarshalBinary()
		if fromJSON.UnmarshalJSON(text) != nil || fromBinary.UnmarshalBinary(binary) != nil || !fromJSON.Equal(when) ||
			fromBinary.Format(RFC3339Nano) != when.Format(RFC3339Nano) {
			t.Fatalf("%v came back as %v and %v", when, fromJSON, fromBinary)
		}
		d := Duration(random.Uint64()) >> random.IntN(64)
		if back, err := ParseDuration(d.String()); back != d {
			t.Fatalf("%d came back as %d, %v", d, back, err)
		}
	}
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]string{
		"1.5h": "1h30m0s <nil>", "-.5us": "-500ns <nil>", "+0": "0s <nil>", "1100µs": "1.1ms <nil>",
		"3":        `0s time: missing unit in duration "3"`,
		"1d":       `0s time: unknown unit "d" in duration "1d"`,
		"3000000h": `0s time: invalid duration "3000000h"`,
	} {
		d, err := ParseDuration(text)
		expect(t, fmt.Sprint(d, err), want)
	}
	expect(t, (-90 * Second).Round(Minute), "-2m0s")
}

func TestStoppedTimerDeliversNothingStale(t *testing.T) {
	timer := NewTimer(Microsecond)
	Sleep(Millisecond)
	expect(t, timer.Stop(), "true")
	expect(t, timer.Reset(Hour), "false")
	select {
	case <-timer.C:
		t.Error("received a value from before Stop")
	default:
	}
	start := Now()
	timer.Reset(Millisecond)
	expect(t, (<-timer.C).Sub(start) >= Millisecond, "true")
}

func TestTickerAndAfterFunc(t *testing.T) {
	ticker := NewTicker(Millisecond)
	defer ticker.Stop()
	expect(t, (<-ticker.C).Before(<-ticker.C), "true")
	ran := make(chan bool)
	timer := AfterFunc(Millisecond, func() { ran <- true })
	<-ran
	expect(t, timer.Reset(0), "false")
	<-ran
}
