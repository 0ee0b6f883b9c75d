package net

import "strings"

// This file writes queries and reads answers in the format of RFC 1035.

type recordType uint16

const (
	typeA     recordType = 1
	typeNS    recordType = 2
	typeCNAME recordType = 5
	typePTR   recordType = 12
	typeMX    recordType = 15
	typeTXT   recordType = 16
	typeAAAA  recordType = 28
	typeSRV   recordType = 33
)

const (
	dnsHeaderSize = 12
	longestName   = 254 // with its final dot

	isResponse  = 0x8000
	isAuthority = 0x0400
	isTruncated = 0x0200
	canRecurse  = 0x0080
	codeMask    = 0x000f
	codeSuccess = 0
	codeFailure = 2
	codeNoName  = 3
)

// isDomainName reports whether a rooted name is one that a host or a service may have.
func isDomainName(name string) bool {
	for label := range strings.SplitSeq(strings.TrimSuffix(name, "."), ".") {
		const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
		if label == "" || len(label) > 63 || label[0] == '-' || strings.Trim(label, allowed) != "" {
			return name == "."
		}
	}
	return len(name) <= longestName && strings.Trim(name, "0123456789.") != ""
}

// newQuery asks for recursion on a valid, rooted name.
func newQuery(id uint16, name string, wanted recordType) []byte {
	query := []byte{byte(id >> 8), byte(id), 1, 0, 0, 1, dnsHeaderSize - 1: 0}
	for label := range strings.SplitSeq(strings.TrimPrefix(name, "."), ".") {
		query = append(append(query, byte(len(label))), label...)
	}
	return append(query, 0, byte(wanted), 0, 1)
}

// A record is one answer, with whichever fields its type has.
type record struct {
	kind    recordType
	owner   string
	ip      IP
	text    string // a name, or the text of a TXT record
	numbers [3]uint16
}

// A dnsReader hands out the fields of a message, and remembers if one was missing or wrong.
type dnsReader struct {
	message []byte
	at      int
	failed  bool
}

func (r *dnsReader) take(size int) []byte {
	if r.failed = r.failed || size > len(r.message)-r.at; r.failed {
		return make([]byte, size)
	}
	r.at += size
	return r.message[r.at-size : r.at]
}

func (r *dnsReader) number() uint16 {
	field := r.take(2)
	return uint16(field[0])<<8 | uint16(field[1])
}

// name follows compression pointers, but only ever to earlier names, so that it cannot loop.
func (r *dnsReader) name() string {
	var name []byte
	for labels, start := r, r.at; ; {
		size := int(labels.take(1)[0])
		switch r.failed = r.failed || labels.failed || len(name) > longestName; {
		case r.failed:
			return ""
		case size == 0:
			return rooted(string(name))
		case size >= 0xc0:
			target := (size&^0xc0)<<8 | int(labels.take(1)[0])
			labels, start = &dnsReader{r.message, target, labels.failed || target >= start}, target
		default:
			label := labels.take(size)
			r.failed = size > 63 || strings.Contains(string(label), ".")
			name = append(append(name, label...), '.')
		}
	}
}

func (r *dnsReader) record() record {
	found := record{owner: r.name(), kind: recordType(r.number())}
	r.take(6) // the class and the time to live
	size := int(r.number())
	end := r.at + size
	switch found.kind {
	case typeA:
		found.ip = IP(r.take(IPv4len))
	case typeAAAA:
		found.ip = IP(r.take(IPv6len))
	case typeNS, typeCNAME, typePTR:
		found.text = r.name()
	case typeMX:
		found.numbers[0], found.text = r.number(), r.name()
	case typeSRV:
		found.numbers = [3]uint16{r.number(), r.number(), r.number()}
		found.text = r.name()
	case typeTXT:
		for r.at < end && !r.failed {
			found.text += string(r.take(int(r.take(1)[0])))
		}
	default:
		r.take(size)
	}
	r.failed = r.failed || r.at != end
	return found
}

// A response is a server's reply.
type response struct {
	flags   uint16
	answers []record
}

// parseResponse reports false for anything but a well-formed reply to the query.
func parseResponse(message, query []byte) (reply response, ok bool) {
	r := dnsReader{message: message}
	id, flags, questions, answers := r.take(2), r.number(), r.number(), r.number()
	r.take(4)
	question := r.take(len(query) - dnsHeaderSize)
	if r.failed || string(id) != string(query[:2]) || flags&isResponse == 0 || questions != 1 ||
		!strings.EqualFold(string(question), string(query[dnsHeaderSize:])) {
		return reply, false
	}
	for reply.flags = flags; answers > 0 && flags&isTruncated == 0 && !r.failed; answers-- {
		reply.answers = append(reply.answers, r.record())
	}
	return reply, !r.failed
}
