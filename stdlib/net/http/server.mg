package http

import (
	"cmp"
	"context"
	"log"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// DefaultMaxHeaderBytes bounds the head of a request, unless Server.MaxHeaderBytes does.
const DefaultMaxHeaderBytes = 1 << 20

// A Server answers requests. The zero value is ready to use.
type Server struct {
	Addr                         string  // For ListenAndServe; "" means ":http".
	Handler                      Handler // Nil means DefaultServeMux.
	DisableGeneralOptionsHandler bool    // Give "OPTIONS *" to Handler too.

	ReadTimeout       time.Duration // For a whole request. Zero or less means none, here and below.
	ReadHeaderTimeout time.Duration // For its head; zero means ReadTimeout.
	WriteTimeout      time.Duration // From the end of the head to the end of the response.
	IdleTimeout       time.Duration // Between requests; zero means ReadTimeout.
	MaxHeaderBytes    int

	ConnState   func(net.Conn, ConnState)
	ErrorLog    *log.Logger
	BaseContext func(net.Listener) context.Context
	ConnContext func(ctx context.Context, c net.Conn) context.Context

	stopping     atomic.Bool // set under mu
	noKeepAlives atomic.Bool

	mu          sync.Mutex
	listeners   map[*net.Listener]bool
	connections map[*connection]bool
	emptied     chan struct{} // closed when the last connection goes, if Shutdown waits for that
	onShutdown  []func()
}

type contextKey struct{ name string }

func (k *contextKey) String() string { return "net/http context value " + k.name }

// Keys in a request's context, for its *Server and for the net.Addr that it came to.
var (
	ServerContextKey    = &contextKey{"http-server"}
	LocalAddrContextKey = &contextKey{"local-addr"}
)

// A ConnState is a stage in the life of a server's connection.
type ConnState int

// The stages. A connection is active from a request's first byte to the end of its response.
const (
	StateNew ConnState = iota
	StateActive
	StateIdle
	StateHijacked
	StateClosed
)

// String names the stage.
func (c ConnState) String() string {
	if c < StateNew || c > StateClosed {
		return ""
	}
	return [...]string{"new", "active", "idle", "hijacked", "closed"}[c]
}

// ListenAndServe answers requests at a TCP address. It returns only with an error.
func ListenAndServe(addr string, handler Handler) error {
	return (&Server{Addr: addr, Handler: handler}).ListenAndServe()
}

// Serve answers requests from a listener. It returns only with an error.
func Serve(l net.Listener, handler Handler) error { return (&Server{Handler: handler}).Serve(l) }

// ListenAndServeTLS returns an error, since there is no TLS.
func ListenAndServeTLS(addr, certFile, keyFile string, handler Handler) error { return errNoTLS }

// ListenAndServeTLS returns an error, since there is no TLS.
func (s *Server) ListenAndServeTLS(certFile, keyFile string) error { return errNoTLS }

// ListenAndServe listens at s.Addr, and calls Serve.
func (s *Server) ListenAndServe() error {
	if s.stopping.Load() {
		return ErrServerClosed
	}
	l, err := net.Listen("tcp", cmp.Or(s.Addr, ":http"))
	if err != nil {
		return err
	}
	return s.Serve(l)
}

// Serve gives each connection of a listener a goroutine, and in the end closes the listener. After
// Shutdown or Close it returns ErrServerClosed.
func (s *Server) Serve(l net.Listener) error {
	if !s.addListener(&l) {
		l.Close()
		return ErrServerClosed
	}
	defer s.dropListener(&l)
	ctx := context.Background()
	if s.BaseContext != nil {
		ctx = s.BaseContext(l)
	}
	ctx = context.WithValue(ctx, ServerContextKey, s)
	for pause := time.Duration(0); ; time.Sleep(pause) {
		c, err := l.Accept()
		failure, _ := err.(net.Error)
		switch {
		case err == nil:
			pause = 0
			s.adopt(ctx, c)
		case s.stopping.Load():
			return ErrServerClosed
		case failure != nil && failure.Temporary(): // Descriptors may have run out.
			pause = min(max(2*pause, 5*time.Millisecond), time.Second)
			s.logf("http: Accept error: %v; retrying in %v", err, pause)
		default:
			return err
		}
	}
}

func (s *Server) logf(format string, args ...any) {
	cmp.Or(s.ErrorLog, log.Default()).Printf(format, args...)
}

func (s *Server) addListener(l *net.Listener) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping.Load() {
		return false
	} else if s.listeners == nil {
		s.listeners, s.connections = map[*net.Listener]bool{}, map[*connection]bool{}
	}
	s.listeners[l] = true
	return true
}

func (s *Server) dropListener(l *net.Listener) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listeners[l] {
		delete(s.listeners, l)
		(*l).Close()
	}
}

func (s *Server) adopt(ctx context.Context, conn net.Conn) {
	if s.ConnContext != nil {
		ctx = s.ConnContext(ctx, conn)
	}
	c := &connection{server: s, conn: conn, ctx: ctx}
	s.mu.Lock()
	s.connections[c] = true
	s.mu.Unlock()
	c.report(StateNew)
	go c.serve()
}

// forget ends the server's care of a connection.
func (s *Server) forget(c *connection, last ConnState) {
	c.report(last)
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.connections, c); len(s.connections) == 0 && s.emptied != nil {
		close(s.emptied)
		s.emptied = nil
	}
}

// stop closes the listeners, and the connections that are idle or all of them. The caller holds s.mu.
func (s *Server) stop(all bool) (first error) {
	s.stopping.Store(true)
	for l := range s.listeners {
		first = cmp.Or(first, (*l).Close())
	}
	clear(s.listeners)
	s.closeConnections(all)
	return first
}

func (s *Server) closeConnections(all bool) {
	for c := range s.connections {
		if c.claim() || all {
			c.conn.Close()
		}
	}
}

// Close closes the listeners and connections at once, apart from hijacked ones.
func (s *Server) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stop(true)
}

// Shutdown closes the listeners and idle connections, and waits for the requests in progress, or for ctx.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	err := s.stop(false)
	for _, f := range s.onShutdown {
		go f()
	}
	if s.emptied == nil && len(s.connections) > 0 {
		s.emptied = make(chan struct{})
	}
	emptied, busy := s.emptied, false
	for c := range s.connections {
		busy = busy || c.state.Load() == working
	}
	s.mu.Unlock()
	if !busy {
		return err
	}
	select {
	case <-emptied:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// RegisterOnShutdown has Shutdown start f in a goroutine, for instance to end hijacked connections.
func (s *Server) RegisterOnShutdown(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onShutdown = append(s.onShutdown, f)
}

// SetKeepAlivesEnabled says whether a connection may carry more than one request, as it may by default.
func (s *Server) SetKeepAlivesEnabled(v bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.noKeepAlives.Store(!v); !v {
		s.closeConnections(false)
	}
}

func (s *Server) keepsAlive() bool { return !s.noKeepAlives.Load() && !s.stopping.Load() }
