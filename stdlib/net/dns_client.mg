package net

import (
	"context"
	"errors"
	"io"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// query asks DNS for the records of a name, trying each suffix of the search list.
func (r *Resolver) query(ctx context.Context, name string, wanted recordType) ([]record, error) {
	config, failure := readDNSConfig(), notFound(name)
	for _, candidate := range config.candidates(name) {
		if name == "" || !isDomainName(candidate) {
			continue
		}
		records, err := r.askServers(ctx, &config, candidate, wanted)
		if err == nil {
			return records, nil
		} else if err.Name = name; ctx.Err() != nil || err.IsTemporary && r != nil && r.StrictErrors {
			return nil, err
		} else if failure.Server == "" || candidate == rooted(name) { // The name as given tells the most.
			failure = err
		}
	}
	return nil, failure
}

func notFound(name string) *DNSError {
	return &DNSError{Err: "no such host", Name: name, IsNotFound: true}
}

// askServers tries the servers in turn until one gives a definite answer.
func (r *Resolver) askServers(ctx context.Context, config *dnsConfig, name string, wanted recordType) (found []record, failure *DNSError) {
	for attempt := range config.attempts * len(config.servers) {
		server := config.servers[attempt%len(config.servers)]
		reply, err := r.ask(ctx, server, newQuery(unpredictableID(), name, wanted), time.Duration(config.seconds)*time.Second)
		switch code := reply.flags & codeMask; {
		case err != nil && ctx.Err() != nil:
			ended := contextError{ctx.Err()}
			return nil, &DNSError{UnwrapErr: ended, Err: ended.Error(), Server: server, IsTimeout: ended.Timeout()}
		case err != nil:
			failure = &DNSError{Err: err.Error(), Server: server, IsTimeout: os.IsTimeout(err), IsTemporary: true}
		case code != codeSuccess && code != codeNoName:
			failure = &DNSError{Err: "server misbehaving", Server: server, IsTemporary: code == codeFailure}
		case code == codeSuccess && reply.answers == nil && reply.flags&(isAuthority|canRecurse) == 0:
			failure = &DNSError{Err: "lame referral", Server: server} // It does not know, but the next may.
		default:
			for _, answer := range reply.answers {
				if answer.kind == wanted && (wanted == typeTXT || answer.text == "" || isDomainName(answer.text)) {
					found = append(found, answer)
				}
			}
			if found != nil {
				return found, nil
			}
			failure = notFound(name)
			failure.Server = server
			return nil, failure
		}
	}
	return nil, failure
}

// unpredictableID makes it hard to forge a reply.
func unpredictableID() (id uint16) {
	syscall.Syscall(syscall.SYS_GETRANDOM, uintptr(unsafe.Pointer(&id)), 2, 0)
	return id
}

// ask sends a query over UDP, and again over TCP if the reply did not fit.
func (r *Resolver) ask(ctx context.Context, server string, query []byte, timeout time.Duration) (response, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := r.exchange(ctx, "udp", server, query)
	if err == nil && reply.flags&isTruncated != 0 {
		return r.exchange(ctx, "tcp", server, query)
	}
	return reply, err
}

func (r *Resolver) exchange(ctx context.Context, network, server string, query []byte) (response, error) {
	dial := new(Dialer).DialContext
	if r != nil && r.Dial != nil {
		dial = r.Dial
	}
	c, err := dial(ctx, network, server)
	if err != nil {
		return response{}, err
	}
	defer c.Close()
	defer context.AfterFunc(ctx, func() { c.SetDeadline(longAgo) })()
	if _, ok := c.(PacketConn); !ok {
		return exchangeOnStream(c, query)
	}
	for _, err = c.Write(query); err == nil; { // Anybody can send us a datagram, so skip the wrong ones.
		message, n := make([]byte, 1232), 0
		n, err = c.Read(message)
		if reply, ok := parseResponse(message[:n], query); ok {
			return reply, nil
		}
	}
	return response{}, err
}

// exchangeOnStream puts each message's length before it.
func exchangeOnStream(c Conn, query []byte) (response, error) {
	length := []byte{byte(len(query) >> 8), byte(len(query))}
	if _, err := c.Write(append(length, query...)); err != nil {
		return response{}, err
	}
	if _, err := io.ReadFull(c, length); err != nil {
		return response{}, err
	}
	message := make([]byte, int(length[0])<<8|int(length[1]))
	if _, err := io.ReadFull(c, message); err != nil {
		return response{}, err
	}
	if reply, ok := parseResponse(message, query); ok {
		return reply, nil
	}
	return response{}, errors.New("invalid DNS response")
}
