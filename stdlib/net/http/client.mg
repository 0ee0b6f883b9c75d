package http

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A Client sends requests, follows redirects and keeps cookies. The zero value is ready to use, and
// a client is safe for concurrent use.
type Client struct {
	Transport RoundTripper // Nil means DefaultTransport.

	// CheckRedirect may stop the client before it sends req, to which the requests in via led. If it
	// is nil, the client stops after 10.
	CheckRedirect func(req *Request, via []*Request) error

	Jar     CookieJar
	Timeout time.Duration // For everything up to the end of the last body; zero means none.
}

// A RoundTripper sends one request and returns its response, whatever the status. It closes the
// request's body, and must be safe for concurrent use.
type RoundTripper interface {
	RoundTrip(*Request) (*Response, error)
}

// DefaultClient serves Get, Head, Post and PostForm.
var DefaultClient = &Client{}

// Get calls that method of DefaultClient.
func Get(url string) (resp *Response, err error) { return DefaultClient.Get(url) }

// Head calls that method of DefaultClient.
func Head(url string) (resp *Response, err error) { return DefaultClient.Head(url) }

// Post calls that method of DefaultClient.
func Post(url, contentType string, body io.Reader) (resp *Response, err error) {
	return DefaultClient.Post(url, contentType, body)
}

// PostForm calls that method of DefaultClient.
func PostForm(url string, data url.Values) (resp *Response, err error) {
	return DefaultClient.PostForm(url, data)
}

// Get sends a GET request.
func (c *Client) Get(url string) (resp *Response, err error) {
	return c.simple(MethodGet, url, "", nil)
}

// Head sends a HEAD request.
func (c *Client) Head(url string) (resp *Response, err error) {
	return c.simple(MethodHead, url, "", nil)
}

// Post sends a POST request.
func (c *Client) Post(url, contentType string, body io.Reader) (resp *Response, err error) {
	return c.simple(MethodPost, url, contentType, body)
}

// PostForm sends a POST request with a URL-encoded form.
func (c *Client) PostForm(url string, data url.Values) (resp *Response, err error) {
	return c.Post(url, "application/x-www-form-urlencoded", strings.NewReader(data.Encode()))
}

func (c *Client) simple(method, url, contentType string, body io.Reader) (*Response, error) {
	req, err := NewRequest(method, url, body)
	if err != nil {
		return nil, err
	} else if method == MethodPost {
		req.Header.Set("Content-Type", contentType)
	}
	return c.Do(req)
}

func (c *Client) transport() RoundTripper {
	if c.Transport == nil {
		return DefaultTransport
	}
	return c.Transport
}

// CloseIdleConnections closes the connections that the transport keeps for later requests.
func (c *Client) CloseIdleConnections() {
	if t, ok := c.transport().(interface{ CloseIdleConnections() }); ok {
		t.CloseIdleConnections()
	}
}

// Do sends a request and returns the response, whose body the caller must close. A status such as 404
// is not an error. Any error is a *url.Error.
func (c *Client) Do(req *Request) (*Response, error) {
	if c.Timeout <= 0 {
		return c.follow(req.Context(), req)
	}
	ctx, cancel := context.WithTimeout(req.Context(), c.Timeout)
	resp, err := c.follow(ctx, req)
	if err == nil && resp.Body != NoBody && resp.StatusCode != StatusSwitchingProtocols {
		resp.Body = &timedBody{resp.Body, ctx, req.Context(), cancel}
		return resp, nil
	} else if failure, ok := err.(*url.Error); ok && ctx.Err() != nil && req.Context().Err() == nil {
		failure.Err = timeoutError(ctx.Err().Error() + " (Client.Timeout exceeded while awaiting headers)")
	}
	cancel()
	return resp, err
}

// A timedBody is read under Client.Timeout.
type timedBody struct {
	io.ReadCloser
	ctx, parent context.Context
	cancel      context.CancelFunc
}

func (b *timedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && err != io.EOF && b.ctx.Err() == context.DeadlineExceeded && b.parent.Err() == nil {
		err = timeoutError(err.Error() + " (Client.Timeout or context cancellation while reading body)")
	}
	return n, err
}

func (b *timedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

// follow sends a request, and then those that its redirects call for.
func (c *Client) follow(ctx context.Context, first *Request) (*Response, error) {
	fail := func(location string, err error) error {
		method := cmp.Or(first.Method, MethodGet)
		return &url.Error{Op: method[:1] + strings.ToLower(method[1:]), URL: location, Err: err}
	}
	var via []*Request
	for req := first; ; {
		resp, err := c.send(ctx, req)
		if err != nil {
			return nil, fail(withoutPassword(req.URL), err)
		}
		via = append(via, req)
		next, err := redirected(req, resp)
		if next == nil && err == nil {
			return resp, nil
		} else if err == nil {
			if c.Jar != nil {
				next.dropCookies(resp.Cookies())
			}
			err = c.checkRedirect(next, via)
		}
		if err == ErrUseLastResponse {
			return resp, nil
		}
		io.CopyN(io.Discard, resp.Body, 2<<10) // A short body is worth reading, to keep the connection.
		resp.Body.Close()
		if req = next; next == nil {
			return nil, fail(withoutPassword(via[len(via)-1].URL), err)
		} else if err != nil {
			next.closeBody()
			return resp, fail(resp.Header.Get("Location"), err)
		}
	}
}

// dropCookies removes the caller's own cookies that the jar now has newer values for.
func (r *Request) dropCookies(replaced []*Cookie) {
	if own := r.Cookies(); len(own) > 0 && len(replaced) > 0 {
		r.Header.Del("Cookie")
		for _, cookie := range own {
			if !slices.ContainsFunc(replaced, func(c *Cookie) bool { return c.Name == cookie.Name }) {
				r.AddCookie(cookie)
			}
		}
	}
}

func withoutPassword(u *url.URL) string {
	if u == nil {
		return ""
	}
	return strings.Replace(u.Redacted(), ":xxxxx@", ":***@", 1)
}

func (c *Client) checkRedirect(req *Request, via []*Request) error {
	if c.CheckRedirect != nil {
		return c.CheckRedirect(req, via)
	} else if len(via) >= 10 {
		return errors.New("stopped after 10 redirects")
	}
	return nil
}

// send makes one round trip, adding cookies and credentials to a copy of the request.
func (c *Client) send(ctx context.Context, req *Request) (*Response, error) {
	if req.URL == nil {
		req.closeBody()
		return nil, errors.New("http: nil Request.URL")
	} else if req.RequestURI != "" {
		req.closeBody()
		return nil, errors.New("http: Request.RequestURI can't be set in client requests")
	}
	if c.Timeout > 0 {
		req = req.WithContext(ctx)
	}
	if req.Header == nil || c.Jar != nil || req.URL.User != nil {
		if req = req.Clone(ctx); req.Header == nil {
			req.Header = Header{}
		}
	}
	if req.URL.User != nil && req.Header.Get("Authorization") == "" {
		req.Header.Set("Authorization", basicCredentials(req.URL.User))
	}
	scope := req.URL
	if c.Jar != nil {
		if req.Host != "" {
			scope = new(*req.URL)
			scope.Host = req.Host
		}
		for _, cookie := range c.Jar.Cookies(scope) {
			req.AddCookie(cookie)
		}
	}
	resp, err := c.transport().RoundTrip(req)
	if err != nil {
		return nil, err
	} else if resp == nil {
		return nil, fmt.Errorf("http: RoundTripper implementation (%T) returned a nil *Response with a nil error", c.transport())
	} else if resp.Body == nil {
		resp.Body = NoBody
	}
	if c.Jar != nil && resp.Header.has("Set-Cookie") {
		c.Jar.SetCookies(scope, resp.Cookies())
	}
	return resp, nil
}

// redirected returns the request that a response calls for, or nil.
func redirected(req *Request, resp *Response) (next *Request, err error) {
	location := resp.Header.Get("Location")
	repeats := resp.StatusCode == StatusTemporaryRedirect || resp.StatusCode == StatusPermanentRedirect
	fetches := StatusMovedPermanently <= resp.StatusCode && resp.StatusCode <= StatusSeeOther
	if location == "" || !repeats && !fetches || repeats && req.hasBody() && req.GetBody == nil {
		return nil, nil
	}
	next = &Request{Method: req.Method, Header: Header{}, Response: resp, ctx: req.ctx}
	if next.URL, err = req.URL.Parse(location); err != nil {
		return nil, fmt.Errorf("failed to parse Location header %q: %v", location, err)
	} else if next.URL.Host == req.URL.Host {
		next.Host = req.Host
	}
	if fetches && req.Method != MethodHead {
		next.Method = MethodGet
	} else if repeats && req.GetBody != nil {
		next.GetBody, next.ContentLength = req.GetBody, req.ContentLength
		if next.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
	// Secrets go only to the same host or one below it. Each request inherits from the last, so once
	// dropped they stay dropped.
	from, to := strings.ToLower(req.URL.Hostname()), strings.ToLower(next.URL.Hostname())
	trusted := to == from || strings.HasSuffix(to, "."+from) && !strings.ContainsAny(to, ":%")
	for name, values := range req.Header.Clone() {
		if canonical := CanonicalHeaderKey(name); (trusted || !isSecret(canonical)) && (repeats || !strings.HasPrefix(canonical, "Content-")) {
			next.Header[name] = values
		}
	}
	if req.Response != nil || !next.Header.has("Referer") {
		referer := *req.URL
		referer.User, referer.Fragment = nil, ""
		next.Header.Set("Referer", referer.String())
	}
	return next, nil
}

func isSecret(name string) bool {
	return strings.HasSuffix(name, "Authorization") || strings.HasSuffix(name, "-Authenticate") || strings.HasPrefix(name, "Cookie")
}
