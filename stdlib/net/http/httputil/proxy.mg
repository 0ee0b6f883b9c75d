package httputil

import (
	"cmp"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A ReverseProxy is a handler that sends each request on to another server, and its response back.
type ReverseProxy struct {
	// Exactly one of these says where a request goes. Before Rewrite the client's own Forwarded and
	// X-Forwarded fields are dropped. After Director its address is added to X-Forwarded-For.
	Rewrite  func(*ProxyRequest)
	Director func(*http.Request)

	Transport      http.RoundTripper // Nil means http.DefaultTransport.
	FlushInterval  time.Duration     // Unless it is zero, every piece of a body is flushed, as a stream's always is.
	ErrorLog       *log.Logger
	ModifyResponse func(*http.Response) error
	ErrorHandler   func(http.ResponseWriter, *http.Request, error) // Nil means to log, and answer 502.
}

// A ProxyRequest is a request that came in, and the one to send out for it.
type ProxyRequest struct {
	In  *http.Request
	Out *http.Request
}

// SetURL sends the request to target, below target's path.
func (r *ProxyRequest) SetURL(target *url.URL) {
	retarget(r.Out.URL, target)
	r.Out.Host = ""
}

// SetXForwarded tells the other server the client's address, and the host and scheme that it asked for.
func (r *ProxyRequest) SetXForwarded() {
	addClient(r.Out.Header, r.In)
	r.Out.Header.Set("X-Forwarded-Host", r.In.Host)
	r.Out.Header.Set("X-Forwarded-Proto", "http")
}

func addClient(header http.Header, in *http.Request) {
	earlier, present := header["X-Forwarded-For"]
	if client, _, err := net.SplitHostPort(in.RemoteAddr); err == nil && (!present || earlier != nil) {
		header.Set("X-Forwarded-For", strings.Join(append(earlier, client), ", "))
	}
}

func retarget(u, target *url.URL) {
	join := func(a, b string) string { return strings.TrimSuffix(a, "/") + "/" + strings.TrimPrefix(b, "/") }
	if u.RawPath != "" || target.RawPath != "" {
		u.RawPath = join(target.EscapedPath(), u.EscapedPath())
	}
	u.Scheme, u.Host, u.Path = target.Scheme, target.Host, join(target.Path, u.Path)
	if u.RawQuery != "" && target.RawQuery != "" {
		u.RawQuery = "&" + u.RawQuery
	}
	u.RawQuery = target.RawQuery + u.RawQuery
}

// NewSingleHostReverseProxy returns a proxy that sends everything to target, keeping the request's Host.
func NewSingleHostReverseProxy(target *url.URL) *ReverseProxy {
	return &ReverseProxy{Director: func(r *http.Request) { retarget(r.URL, target) }}
}

// dropHopFields removes the fields that concern only one connection; see section 7.6.1 of RFC 9110.
func dropHopFields(h http.Header) {
	const always = "Connection,Proxy-Connection,Keep-Alive,Proxy-Authenticate,Proxy-Authorization,Te,Trailer,Transfer-Encoding,Upgrade,"
	for _, name := range strings.Split(always+strings.Join(h["Connection"], ","), ",") {
		h.Del(strings.TrimSpace(name))
	}
}

func (p *ReverseProxy) outgoing(in *http.Request) *http.Request {
	out := in.Clone(in.Context())
	if out.RequestURI, out.Close = "", false; in.ContentLength == 0 {
		out.Body = nil
	}
	dropHopFields(out.Header)
	if strings.Contains(strings.ToLower(in.Header.Get("Te")), "trailers") {
		out.Header.Set("Te", "trailers")
	}
	if strings.Contains(strings.ToLower(in.Header.Get("Connection")), "upgrade") {
		out.Header["Connection"], out.Header["Upgrade"] = []string{"Upgrade"}, in.Header["Upgrade"]
	}
	if p.Director != nil {
		p.Director(out)
		addClient(out.Header, in)
	} else {
		for _, name := range [...]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
			delete(out.Header, name)
		}
		if values, err := url.ParseQuery(out.URL.RawQuery); err != nil { // The other server must see what we saw.
			out.URL.RawQuery = values.Encode()
		}
		request := ProxyRequest{in, out}
		p.Rewrite(&request)
		out = request.Out
	}
	out.Header.Set("User-Agent", out.UserAgent()) // An empty one keeps the transport from adding its own.
	return out
}

// ServeHTTP forwards one request.
func (p *ReverseProxy) ServeHTTP(w http.ResponseWriter, in *http.Request) {
	switch err := p.forward(w, in); {
	case err == nil:
	case p.ErrorHandler != nil:
		p.ErrorHandler(w, in, err)
	default:
		cmp.Or(p.ErrorLog, log.Default()).Printf("http: proxy error: %v", err)
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (p *ReverseProxy) forward(w http.ResponseWriter, in *http.Request) error {
	if (p.Director == nil) == (p.Rewrite == nil) {
		return errors.New("ReverseProxy must have exactly one of Director or Rewrite set")
	}
	transport := p.Transport
	if transport == nil {
		transport = http.DefaultTransport
	}
	resp, err := transport.RoundTrip(p.outgoing(in))
	if err != nil {
		return err
	}
	defer func() { resp.Body.Close() }()
	if resp.StatusCode != http.StatusSwitchingProtocols {
		dropHopFields(resp.Header)
	}
	if p.ModifyResponse != nil {
		if err := p.ModifyResponse(resp); err != nil {
			return err
		}
	}
	for name, values := range resp.Header {
		w.Header()[name] = append(w.Header()[name], values...)
	}
	if resp.StatusCode == http.StatusSwitchingProtocols {
		return tunnel(w, in, resp)
	}
	p.relay(w, in, resp)
	return nil
}

func (p *ReverseProxy) relay(w http.ResponseWriter, in *http.Request, resp *http.Response) {
	w.WriteHeader(resp.StatusCode)
	destination := io.Writer(w)
	if p.FlushInterval != 0 || resp.ContentLength < 0 {
		destination = flushingWriter{w}
		destination.Write(nil)
	}
	// If the body breaks off, so must ours, or the client would take the part for the whole.
	if _, err := io.Copy(destination, resp.Body); err != nil && in.Context().Value(http.ServerContextKey) != nil {
		panic(http.ErrAbortHandler)
	}
	for name, values := range resp.Trailer {
		w.Header()[http.TrailerPrefix+name] = values
	}
}

type flushingWriter struct{ http.ResponseWriter }

func (w flushingWriter) Write(p []byte) (int, error) {
	defer http.NewResponseController(w.ResponseWriter).Flush()
	return w.ResponseWriter.Write(p)
}

// tunnel copies both ways after a switch of protocols, until both sides end or one fails.
func tunnel(w http.ResponseWriter, in *http.Request, resp *http.Response) error {
	server, ok := resp.Body.(io.ReadWriter)
	if wanted := in.Header.Get("Upgrade"); !ok || wanted == "" || !strings.EqualFold(wanted, resp.Header.Get("Upgrade")) {
		return errors.New("backend tried to switch to a protocol that was not requested")
	}
	w.WriteHeader(resp.StatusCode)
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return err
	}
	defer client.Close()
	halfClosed := make(chan bool, 2)
	pump := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		half, ok := to.(interface{ CloseWrite() error })
		halfClosed <- err == nil && ok && half.CloseWrite() == nil
	}
	go pump(server, buffered.Reader)
	go pump(client, server)
	if <-halfClosed {
		<-halfClosed
	}
	return nil
}
