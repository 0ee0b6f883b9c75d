package time

import (
	"errors"
	"syscall"
)

// This file reads the Time Zone Information Format of RFC 8536.

const maxZoneFile = 10 << 20

func loadZoneFile(name, path string) (*Location, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	var data []byte
	for chunk := make([]byte, 4096); len(data) <= maxZoneFile; {
		n, err := syscall.Read(fd, chunk)
		if err != nil {
			return nil, err
		}
		if n == 0 {
			return LoadLocationFromTZData(name, data)
		}
		data = append(data, chunk[:n]...)
	}
	return nil, errors.New("time: file " + path + " is too large")
}

// A zoneReader hands out the fields of a file, and remembers if one was missing or wrong.
type zoneReader struct {
	rest   []byte
	failed bool
}

func (r *zoneReader) take(size int) []byte {
	if r.failed = r.failed || size < 0 || size > len(r.rest); r.failed {
		return nil
	}
	field := r.rest[:size]
	r.rest = r.rest[size:]
	return field
}

// bigEndian decodes a signed number of up to eight bytes.
func bigEndian(field []byte) int64 {
	var n int64
	for _, b := range field {
		n = n<<8 | int64(b)
	}
	spare := 64 - 8*len(field)
	return n << spare >> spare
}

// A zoneBlock is a header's version with the arrays that follow it.
type zoneBlock struct {
	version                      byte
	times, indexes, zones, names []byte
}

const zoneRecordSize = 6

func (r *zoneReader) block(timeSize int) zoneBlock {
	start := r.take(20)
	if r.failed || string(start[:4]) != "TZif" {
		r.failed = true
		return zoneBlock{}
	}
	count := func() int { return int(bigEndian(r.take(4))) }
	utFlags, standardFlags, leaps, times, zones, nameBytes := count(), count(), count(), count(), count(), count()
	b := zoneBlock{start[4], r.take(times * timeSize), r.take(times), r.take(zones * zoneRecordSize), r.take(nameBytes)}
	r.take(leaps*(timeSize+4) + standardFlags + utFlags)
	return b
}

// LoadLocationFromTZData makes a location from the contents of a zone file such as /etc/localtime.
func LoadLocationFromTZData(name string, data []byte) (*Location, error) {
	malformed := errors.New("malformed time zone information")
	r, timeSize := zoneReader{rest: data}, 4
	b := r.block(timeSize)
	if b.version != 0 { // Later versions repeat everything with wider times.
		timeSize = 8
		b = r.block(timeSize)
	}
	if r.failed || len(b.zones) == 0 {
		return nil, malformed
	}
	l := &Location{name: name}
	for record := b.zones; len(record) > 0; record = record[zoneRecordSize:] {
		start := int(record[5])
		if start >= len(b.names) {
			return nil, malformed
		}
		end := start
		for end < len(b.names) && b.names[end] != 0 {
			end++
		}
		l.zones = append(l.zones, zone{string(b.names[start:end]), int(bigEndian(record[:4])), record[4] != 0})
	}
	for i, index := range b.indexes {
		if int(index) >= len(l.zones) {
			return nil, malformed
		}
		l.transitions = append(l.transitions, transition{bigEndian(b.times[i*timeSize:][:timeSize]), index})
	}
	if footer := r.rest; len(footer) > 2 && footer[0] == '\n' && footer[len(footer)-1] == '\n' {
		l.rule = parseYearlyRule(string(footer[1 : len(footer)-1]))
	}
	return l, nil
}
