package http

import (
	"bufio"
	"internal/fields"
	"strconv"
	"strings"
)

// This file decides where a message ends, by section 6 of RFC 9112. If two programs on a request's path
// disagree about that, one request can hide in another, so whatever is ambiguous is refused.

// A head is what the fields of a request or response say about the message itself.
type head struct {
	header    Header
	hosts     int // how many Host fields a request had; they are left out of header
	host      string
	length    int64 // from Content-Length, or -1
	chunked   bool
	closes    bool // The connection ends after this message.
	keepAlive bool
	expect    string
	trailer   Header // the announced trailer fields, with no values yet
}

// readHead parses the first line of a message, and returns the block of fields after it.
func readHead(r *bufio.Reader, limit int, parseLine func(string) error) (block string, err error) {
	if block, err = fields.ReadBlock(r, limit, parseLine); err != nil && block != "" {
		return "", unexpected(err)
	} else if err != nil {
		return "", err
	}
	line, block := fields.CutLine(block)
	return block, parseLine(line)
}

// parse reads the fields. Their slices of values are cut from spare, while that lasts.
func (h *head) parse(block string, isRequest, isOld bool, spare []string) error {
	h.header, h.length = Header{}, -1
	for {
		name, value, rest, err := fields.CutField(block)
		if err != nil {
			return &refusal{StatusBadRequest, err.Error(), false}
		} else if block = rest; name == "" {
			return h.settle(isOld)
		}
		if keep, err := h.note(name, value, isRequest); err != nil {
			return err
		} else if !keep {
			continue
		}
		if values := h.header[name]; values != nil {
			h.header[name] = append(values, value)
			continue
		} else if len(spare) == 0 {
			spare = make([]string, strings.Count(block, "\n")+1)
		}
		spare[0] = value
		h.header[name], spare = spare[:1:1], spare[1:]
	}
}

// note takes in a field that bears on the message, and reports whether it also belongs in the header.
func (h *head) note(name, value string, isRequest bool) (keep bool, err error) {
	switch name {
	case "Host":
		h.host, h.hosts = value, h.hosts+1
		return !isRequest, nil
	case "Content-Length":
		length, err := strconv.ParseUint(value, 10, 63)
		if err != nil {
			return false, malformed("bad Content-Length", value)
		} else if h.length >= 0 && h.length != int64(length) {
			return false, malformed("http: message cannot contain multiple Content-Length headers; got", value)
		}
		keep, h.length = h.length < 0, int64(length)
		return keep, nil
	case "Transfer-Encoding":
		if h.chunked || !isWord(value, "chunked") {
			return false, &refusal{StatusNotImplemented, "unsupported transfer encoding: " + strconv.Quote(value), false}
		}
		h.chunked = true
		return false, nil
	case "Connection":
		h.closes, h.keepAlive = h.closes || hasItem(value, "close"), h.keepAlive || hasItem(value, "keep-alive")
		return isRequest || !h.closes, nil
	case "Expect":
		h.expect = value
	}
	return true, nil
}

func (h *head) settle(isOld bool) error {
	h.closes = h.closes || isOld && !h.keepAlive
	if !h.chunked {
		return nil
	} else if isOld {
		return &refusal{StatusBadRequest, "Transfer-Encoding needs HTTP/1.1", true}
	} else if h.length >= 0 { // The chunks win, but nothing that follows them can be trusted.
		h.length, h.closes = -1, true
		delete(h.header, "Content-Length")
	}
	for _, name := range listItems(h.header["Trailer"]...) {
		if name = fields.Canonical(name); isFramingField(name) {
			return malformed("bad trailer key", name)
		} else if h.trailer == nil {
			h.trailer = Header{}
		}
		h.trailer[name] = nil
	}
	delete(h.header, "Trailer")
	return nil
}

func isFramingField(name string) bool {
	return name == "Content-Length" || name == "Transfer-Encoding" || name == "Trailer"
}

func (h *head) transferEncoding() []string {
	if h.chunked {
		return []string{"chunked"}
	}
	return nil
}

// newBody returns a reader for the content after the head. Any trailer is added to *trailer.
func (h *head) newBody(r *bufio.Reader, trailer *Header) *body {
	if h.chunked {
		return &body{input: r, chunked: true, trailer: trailer}
	}
	return &body{input: r, left: h.length}
}
