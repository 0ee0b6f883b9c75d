package http

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"internal/fields"
	"net"
	"net/url"
	"sync"
	"time"
)

// DefaultMaxIdleConnsPerHost applies if Transport.MaxIdleConnsPerHost is zero.
const DefaultMaxIdleConnsPerHost = 2

// A Transport is the RoundTripper for http URLs. It keeps connections for later requests. The zero value
// is ready to use, and a transport is safe for concurrent use.
type Transport struct {
	Proxy       func(*Request) (*url.URL, error) // It returns the HTTP proxy for a request, or nil.
	DialContext func(ctx context.Context, network, addr string) (net.Conn, error)
	Dial        func(network, addr string) (net.Conn, error)

	DisableKeepAlives      bool
	MaxIdleConns           int // Zero means no limit, here and below, unless stated.
	MaxIdleConnsPerHost    int // Zero means DefaultMaxIdleConnsPerHost.
	MaxConnsPerHost        int // Further requests wait.
	IdleConnTimeout        time.Duration
	ResponseHeaderTimeout  time.Duration // From the end of the request.
	MaxResponseHeaderBytes int64         // Zero means 10 MB.

	// These have no effect. There is no TLS, HTTP/2 or compression, and a body is sent at once.
	TLSHandshakeTimeout             time.Duration
	ExpectContinueTimeout           time.Duration
	DisableCompression              bool
	ForceAttemptHTTP2               bool
	WriteBufferSize, ReadBufferSize int

	mu        sync.Mutex
	hosts     map[string]*hostPool // by address
	idleCount int
	parks     int
	protocols map[string]RoundTripper
}

// DefaultTransport serves a Client that has no Transport. It uses the proxy that the environment names.
var DefaultTransport RoundTripper = &Transport{
	Proxy:           ProxyFromEnvironment,
	DialContext:     dialPatiently,
	MaxIdleConns:    100,
	IdleConnTimeout: 90 * time.Second,
}

func dialPatiently(ctx context.Context, network, addr string) (net.Conn, error) {
	return (&net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second}).DialContext(ctx, network, addr)
}

// Clone returns a transport with the same settings and no connections.
func (t *Transport) Clone() *Transport {
	return &Transport{
		Proxy: t.Proxy, DialContext: t.DialContext, Dial: t.Dial, DisableKeepAlives: t.DisableKeepAlives,
		MaxIdleConns: t.MaxIdleConns, MaxIdleConnsPerHost: t.MaxIdleConnsPerHost, MaxConnsPerHost: t.MaxConnsPerHost,
		IdleConnTimeout: t.IdleConnTimeout, ResponseHeaderTimeout: t.ResponseHeaderTimeout,
		MaxResponseHeaderBytes: t.MaxResponseHeaderBytes, TLSHandshakeTimeout: t.TLSHandshakeTimeout,
		ExpectContinueTimeout: t.ExpectContinueTimeout, DisableCompression: t.DisableCompression,
		ForceAttemptHTTP2: t.ForceAttemptHTTP2, WriteBufferSize: t.WriteBufferSize, ReadBufferSize: t.ReadBufferSize,
	}
}

// RegisterProtocol hands the requests for a scheme to rt.
func (t *Transport) RegisterProtocol(scheme string, rt RoundTripper) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.protocols[scheme] != nil {
		panic("protocol " + scheme + " already registered")
	} else if t.protocols == nil {
		t.protocols = map[string]RoundTripper{}
	}
	t.protocols[scheme] = rt
}

// RoundTrip sends a request and returns its response.
func (t *Transport) RoundTrip(req *Request) (*Response, error) {
	if req.URL != nil {
		t.mu.Lock()
		other := t.protocols[req.URL.Scheme]
		t.mu.Unlock()
		if other != nil {
			if resp, err := other.RoundTrip(req); err != ErrSkipAltProtocol {
				return resp, err
			}
		}
	}
	for attempt := req; ; {
		x, err := t.begin(attempt)
		if err != nil {
			attempt.closeBody()
			return nil, err
		}
		resp, err := x.run(req)
		if err == nil || !x.wasStale() || !req.isRepeatable() {
			return resp, err
		}
		if attempt = req.WithContext(req.Context()); req.hasBody() {
			if attempt.Body, err = req.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}

// isRepeatable reports whether the request can be sent again, with no harm if the server acted on it.
func (r *Request) isRepeatable() bool {
	switch cmp.Or(r.Method, MethodGet) {
	case MethodGet, MethodHead, MethodOptions, MethodTrace:
	default:
		if !r.Header.has("Idempotency-Key") && !r.Header.has("X-Idempotency-Key") {
			return false
		}
	}
	return !r.hasBody() || r.GetBody != nil
}

// begin checks a request, and finds it a connection.
func (t *Transport) begin(req *Request) (x *roundTrip, err error) {
	if err := checkOutgoing(req); err != nil {
		return nil, err
	}
	var proxy *url.URL
	if t.Proxy != nil {
		if proxy, err = t.Proxy(req); err != nil {
			return nil, err
		}
	}
	if proxy != nil && proxy.Scheme != "http" {
		return nil, fmt.Errorf("net/http: unsupported proxy scheme %q", proxy.Scheme)
	} else if proxy != nil && proxy.User != nil {
		req = req.Clone(req.Context())
		req.Header.Set("Proxy-Authorization", basicCredentials(proxy.User))
	}
	x = &roundTrip{ctx: req.Context(), closes: req.Close || t.DisableKeepAlives}
	if x.head, x.content, err = req.prepare(proxy != nil, x.closes); err != nil {
		return nil, err
	}
	peer := cmp.Or(proxy, req.URL)
	x.link, err = t.connect(x.ctx, net.JoinHostPort(peer.Hostname(), cmp.Or(peer.Port(), "80")))
	return x, err
}

func checkOutgoing(req *Request) error {
	switch {
	case req.URL == nil:
		return errors.New("http: nil Request.URL")
	case req.Header == nil:
		return errors.New("http: nil Request.Header")
	case req.URL.Scheme == "https":
		return errNoTLS
	case req.URL.Scheme != "http":
		return fmt.Errorf("unsupported protocol scheme %q", req.URL.Scheme)
	case req.URL.Host == "":
		return errors.New("http: no Host in request URL")
	}
	for name, values := range req.Header {
		if !fields.IsToken(name) {
			return fmt.Errorf("net/http: invalid header field name %q", name)
		}
		for _, value := range values {
			if !fields.IsValue(value) { // The value is left out, since it may be a secret.
				return fmt.Errorf("net/http: invalid header field value for %q", name)
			}
		}
	}
	return nil
}
