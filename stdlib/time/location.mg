package time

import (
	"errors"
	"sync"
	"syscall"
)

// A Location tells which zone, such as CET or CEST, a place uses at each instant.
type Location struct {
	name        string
	zones       []zone       // The first applies before any transition.
	transitions []transition // in order
	rule        *yearlyRule  // applies after the last transition, if not nil
}

type zone struct {
	name   string
	offset int // seconds east of UTC
	isDST  bool
}

type transition struct {
	at   int64 // Unix seconds
	zone uint8
}

// A period is a zone with the Unix seconds from which and until which it is in use.
type period struct {
	zone
	start, end int64
}

const (
	dawn    = -1 << 63
	forever = 1<<63 - 1
)

// UTC is Coordinated Universal Time.
var UTC *Location = &utcLocation

// Local is the system's time zone: the one that TZ names, or else /etc/localtime.
var Local *Location = &localLocation

var (
	utcLocation   = Location{name: "UTC"}
	localLocation Location // filled on first use, through localOnce
	localOnce     sync.Once
)

// loaded returns the location that l stands for, with its zones read.
func (l *Location) loaded() *Location {
	switch l {
	case nil:
		return &utcLocation
	case &localLocation:
		localOnce.Do(loadLocal)
	}
	return l
}

// String returns the name that the location was loaded or made with.
func (l *Location) String() string { return l.loaded().name }

// FixedZone returns a location that is always offset seconds east of UTC.
func FixedZone(name string, offset int) *Location {
	if hours := offset / 3600; name == "" && offset%3600 == 0 && -12 <= hours && hours <= 14 {
		// Programs compare parsed times with ==, which works in Go for these offsets.
		wholeHoursOnce.Do(makeWholeHours)
		return &wholeHours[hours+12]
	}
	return &Location{name: name, zones: []zone{{name: name, offset: offset}}}
}

var (
	wholeHours     []Location
	wholeHoursOnce sync.Once
)

func makeWholeHours() {
	for hours := -12; hours <= 14; hours++ {
		wholeHours = append(wholeHours, Location{zones: []zone{{offset: hours * 3600}}})
	}
}

func (l *Location) periodAt(unix int64) period {
	l = l.loaded()
	if len(l.zones) == 0 {
		return period{zone{name: "UTC"}, dawn, forever}
	}
	passed, limit := 0, len(l.transitions)
	for passed < limit {
		if middle := (passed + limit) / 2; l.transitions[middle].at <= unix {
			passed = middle + 1
		} else {
			limit = middle
		}
	}
	found := period{l.zones[0], dawn, forever}
	if passed > 0 {
		last := l.transitions[passed-1]
		found.zone, found.start = l.zones[last.zone], last.at
	}
	if passed < len(l.transitions) {
		found.end = l.transitions[passed].at
	} else if l.rule != nil {
		since := found.start
		found = l.rule.periodAt(unix)
		found.start = max(found.start, since)
	}
	return found
}

// offsetOf finds the zone with the given name, preferring the one in use when clocks showed shown.
func (l *Location) offsetOf(name string, shown int64) (offset int, found bool) {
	for _, z := range l.loaded().zones {
		if z.name != name {
			continue
		}
		if p := l.periodAt(shown - int64(z.offset)); p.name == name {
			return p.offset, true
		}
		if !found {
			offset, found = z.offset, true
		}
	}
	return offset, found
}

// Zone returns the abbreviated name of the zone in use at t, and its offset in seconds east of UTC.
func (t Time) Zone() (name string, offset int) {
	if t.loc == nil {
		return "UTC", 0
	}
	p := t.loc.periodAt(t.Unix())
	return p.name, p.offset
}

// ZoneBounds returns when the zone in use at t began and when it ends. A missing bound is the zero Time.
func (t Time) ZoneBounds() (start, end Time) {
	p := t.loc.periodAt(t.Unix())
	if p.start != dawn {
		start = Time{p.start + unixEpoch, 0, t.loc}
	}
	if p.end != forever {
		end = Time{p.end + unixEpoch, 0, t.loc}
	}
	return start, end
}

// IsDST reports whether daylight saving time is in use at t.
func (t Time) IsDST() bool { return t.loc.periodAt(t.Unix()).isDST }

var zoneFolders = [...]string{"/usr/share/zoneinfo", "/usr/share/lib/zoneinfo", "/usr/lib/locale/TZ", "/etc/zoneinfo"}

// LoadLocation returns the location with a name such as "Europe/Oslo", from the folder that ZONEINFO
// names or from the system's database. The names "" and "UTC" give UTC, and "Local" gives Local.
func LoadLocation(name string) (*Location, error) {
	switch name {
	case "", "UTC":
		return UTC, nil
	case "Local":
		return Local, nil
	}
	for i := range len(name) {
		if hasPrefix(name[i:], "..") || name[0] == '/' || name[0] == '\\' {
			return nil, errors.New("time: invalid location name")
		}
	}
	if folder, _ := syscall.Getenv("ZONEINFO"); folder != "" {
		if l, err := loadZoneFile(name, folder+"/"+name); err == nil {
			return l, nil
		}
	}
	return loadSystemZone(name)
}

func loadSystemZone(name string) (*Location, error) {
	for _, folder := range zoneFolders {
		if l, err := loadZoneFile(name, folder+"/"+name); err != syscall.ENOENT {
			return l, err
		}
	}
	return nil, errors.New("unknown time zone " + name)
}

func loadLocal() {
	name, isSet := syscall.Getenv("TZ")
	if hasPrefix(name, ":") {
		name = name[1:]
	}
	var l *Location
	switch {
	case !isSet || name == "/etc/localtime":
		l, _ = loadZoneFile("Local", "/etc/localtime")
	case hasPrefix(name, "/"):
		l, _ = loadZoneFile(name, name)
	case name != "" && name != "UTC":
		l, _ = loadSystemZone(name)
	}
	if l == nil {
		l = &utcLocation
	}
	localLocation = *l
}
