package time

import "errors"

// appendRFC3339 appends t, unless the RFC has no way to write it.
func (t Time) appendRFC3339(b []byte, method string) ([]byte, error) {
	if year := t.Year(); year < 0 || year > 9999 {
		return nil, errors.New(method + ": year outside of range [0,9999]")
	}
	if _, offset := t.Zone(); max(offset, -offset) >= secondsPerDay {
		return nil, errors.New(method + ": timezone hour outside of range [0,23]")
	}
	return t.AppendFormat(b, RFC3339Nano), nil
}

// AppendText appends t in the format of RFC 3339, with fractions of a second.
func (t Time) AppendText(b []byte) ([]byte, error) { return t.appendRFC3339(b, "Time.AppendText") }

// MarshalText writes t in the format of RFC 3339, with fractions of a second.
func (t Time) MarshalText() ([]byte, error) {
	return t.appendRFC3339(make([]byte, 0, len(RFC3339Nano)), "Time.MarshalText")
}

// UnmarshalText reads a time in the format of RFC 3339.
func (t *Time) UnmarshalText(data []byte) (err error) {
	*t, err = Parse(RFC3339, string(data))
	return err
}

// MarshalJSON writes t as a JSON string in the format of RFC 3339.
func (t Time) MarshalJSON() ([]byte, error) {
	b, err := t.appendRFC3339(append(make([]byte, 0, len(RFC3339Nano)+2), '"'), "Time.MarshalJSON")
	if err != nil {
		return nil, err
	}
	return append(b, '"'), nil
}

// UnmarshalJSON reads a JSON string in the format of RFC 3339. A null leaves t as it is.
func (t *Time) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if len(data) < 2 || data[0] != '"' || data[len(data)-1] != '"' {
		return errors.New("Time.UnmarshalJSON: input is not a JSON string")
	}
	return t.UnmarshalText(data[1 : len(data)-1])
}

// The binary form is a version byte and three big-endian numbers: 8 bytes of seconds since the zero
// Time, 4 of nanoseconds, and 2 of the zone's offset in minutes. Version 2 adds the offset's seconds.
const (
	binarySize = 15
	binaryUTC  = -1 // in place of the minutes
)

func appendBigEndian(b []byte, n int64, size int) []byte {
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		b = append(b, byte(n>>shift))
	}
	return b
}

// AppendBinary appends t in Go's binary form, which keeps the zone's offset but not its name.
func (t Time) AppendBinary(b []byte) ([]byte, error) {
	_, offset := t.Zone()
	minutes, version := offset/60, byte(1)
	if t.Location() == UTC {
		minutes = binaryUTC
	} else if minutes == binaryUTC || minutes != int(int16(minutes)) {
		return b, errors.New("Time.MarshalBinary: unexpected zone offset")
	}
	if offset%60 != 0 {
		version = 2
	}
	sec, nsec := t.split()
	b = appendBigEndian(append(b, version), sec, 8)
	b = appendBigEndian(appendBigEndian(b, nsec, 4), int64(minutes), 2)
	if version == 2 {
		b = append(b, byte(offset%60))
	}
	return b, nil
}

// MarshalBinary writes t as AppendBinary does.
func (t Time) MarshalBinary() ([]byte, error) {
	b, err := t.AppendBinary(make([]byte, 0, binarySize+1))
	if err != nil {
		return nil, err
	}
	return b, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (t *Time) UnmarshalBinary(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("Time.UnmarshalBinary: no data")
	case data[0] != 1 && data[0] != 2:
		return errors.New("Time.UnmarshalBinary: unsupported version")
	case len(data) != binarySize+int(data[0])-1:
		return errors.New("Time.UnmarshalBinary: invalid length")
	}
	*t = Unix(bigEndian(data[1:9])-unixEpoch, bigEndian(data[9:13]))
	offset := int(bigEndian(data[13:binarySize])*60 + bigEndian(data[binarySize:]))
	if offset == binaryUTC*60 {
		*t = t.UTC()
	} else if _, local := t.Zone(); offset != local {
		*t = t.In(FixedZone("", offset))
	}
	return nil
}

// GobEncode is MarshalBinary.
func (t Time) GobEncode() ([]byte, error) { return t.MarshalBinary() }

// GobDecode is UnmarshalBinary.
func (t *Time) GobDecode(data []byte) error { return t.UnmarshalBinary(data) }
