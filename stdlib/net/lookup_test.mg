package net_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
)

// zone has the data of each answer, by the first label of the name and the record's type.
var zone = map[string]map[byte][]string{
	"host": {
		1:  {"\xc0\x00\x02\x01"},
		28: {"\x20\x01\x0d\xb8" + strings.Repeat("\x00", 11) + "\x01"},
		15: {"\x00\x14\x01b\xc0\x0c", "\x00\x0a\x01a\xc0\x0c"},
		16: {"\x03one\x03two"},
	},
	"large": {16: {"\x08over tcp"}},
	"_s":    {33: {"\x00\x01\x00\x02\x00\x50\x03www\x04test\x00"}},
	"1":     {12: {"\x04host\x04test\x00"}},
}

func answer(query []byte, overUDP bool) []byte {
	end := 12 + strings.IndexByte(string(query[12:]), 0) + 5
	label, kind := string(query[13:][:query[12]]), query[end-3]
	records := zone[label][kind]
	reply := append([]byte{query[0], query[1], 0x81, 0x80, 0, 1, 0, byte(len(records)), 0, 0, 0, 0}, query[12:end]...)
	switch {
	case label == "broken":
		reply[3] |= 2
	case label == "lame":
		reply[3] = 0
	case zone[label] == nil:
		reply[3] |= 3
	case label == "large" && overUDP:
		reply[2], reply[7], records = reply[2]|2, 0, nil
	}
	for _, data := range records {
		reply = append(append(reply, 0xc0, 12, 0, kind, 0, 1, 0, 0, 0, 60, 0, byte(len(data))), data...)
	}
	return reply
}

// mockResolver talks only to servers of its own on loopback, whatever the system's settings are.
func mockResolver(t *testing.T) *net.Resolver {
	udp, tcp := must(net.ListenPacket("udp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { udp.Close(); tcp.Close() })
	go func() {
		query := make([]byte, 512)
		for n, from, err := udp.ReadFrom(query); err == nil; n, from, err = udp.ReadFrom(query) {
			reply := answer(query[:n], true)
			udp.WriteTo(append([]byte{reply[0] + 1}, reply[1:]...), from) // A reply to some other query comes first.
			udp.WriteTo(reply, from)
		}
	}()
	go func() {
		for c, err := tcp.Accept(); err == nil; c, err = tcp.Accept() {
			query := make([]byte, 512)
			io.ReadFull(c, query[:2])
			io.ReadFull(c, query[:query[1]])
			reply := answer(query, false)
			c.Write(append([]byte{0, byte(len(reply))}, reply...))
			c.Close()
		}
	}()
	return &net.Resolver{PreferGo: true, Dial: func(_ context.Context, network, _ string) (net.Conn, error) {
		return net.Dial(network, map[string]string{"udp": udp.LocalAddr().String(), "tcp": tcp.Addr().String()}[network])
	}}
}

func TestLookups(t *testing.T) {
	r, ctx := mockResolver(t), context.Background()
	expect(t, results(r.LookupIP(ctx, "ip4", "host.test.")), "[192.0.2.1] <nil>")
	expect(t, results(r.LookupIP(ctx, "ip6", "host.test.")), "[2001:db8::1] <nil>")
	expect(t, results(r.LookupTXT(ctx, "host.test.")), "[onetwo] <nil>")
	expect(t, results(r.LookupTXT(ctx, "large.test.")), "[over tcp] <nil>")
	expect(t, results(r.LookupAddr(ctx, "192.0.2.1")), "[host.test.] <nil>")
	expect(t, *must(r.LookupMX(ctx, "host.test."))[0], "{a.host.test. 10}")
	name, services, _ := r.LookupSRV(ctx, "s", "tcp", "test.")
	expect(t, results(name, *services[0]), "_s._tcp.test. {www.test. 80 1 2}")
	for host, want := range map[string]string{"absent.test.": "no such host true", "broken.test.": "server misbehaving false"} {
		_, err := r.LookupIP(ctx, "ip4", host)
		failure, _ := errors.AsType[*net.DNSError](err)
		expect(t, results(failure.Err, failure.IsNotFound), want)
	}
}

func TestReferralIsNotAbsence(t *testing.T) {
	_, err := mockResolver(t).LookupIP(context.Background(), "ip4", "lame.test.")
	failure, _ := errors.AsType[*net.DNSError](err)
	expect(t, results(failure.Err, failure.IsNotFound), "lame referral false")
}

func TestLookedUpIPv4HasFourBytes(t *testing.T) {
	expect(t, len(must(mockResolver(t).LookupIP(context.Background(), "ip4", "host.test."))[0]), "4")
}
