package httptest

import (
	"context"
	"net"
	"net/http"
	"sync"
)

// A Server serves HTTP on a free port of the loopback interface.
type Server struct {
	URL      string // Such as "http://127.0.0.1:40123".
	Listener net.Listener
	Config   *http.Server // It may be changed before Start.

	client      http.Client
	serving     sync.WaitGroup
	mu          sync.Mutex
	connections map[net.Conn]bool
}

// NewServer returns a running server, which the caller must close.
func NewServer(handler http.Handler) *Server {
	s := NewUnstartedServer(handler)
	s.Start()
	return s
}

// NewUnstartedServer returns a server that listens, but answers nothing until Start.
func NewUnstartedServer(handler http.Handler) *Server {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic("httptest: failed to listen on a port: " + err.Error())
	}
	return &Server{Listener: l, Config: &http.Server{Handler: handler}}
}

// Start starts answering.
func (s *Server) Start() {
	if s.URL != "" {
		panic("Server already started")
	}
	s.URL, s.client.Transport = "http://"+s.Listener.Addr().String(), new(http.Transport)
	s.connections = map[net.Conn]bool{}
	observer := s.Config.ConnState
	s.Config.ConnState = func(c net.Conn, state http.ConnState) {
		if observer != nil {
			observer(c, state)
		}
		s.track(c, state)
	}
	s.serving.Go(func() { s.Config.Serve(s.Listener) })
}

func (s *Server) track(c net.Conn, state http.ConnState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch state {
	case http.StateNew:
		s.connections[c] = true
		s.serving.Add(1)
	case http.StateHijacked, http.StateClosed:
		delete(s.connections, c)
		s.serving.Done()
	}
}

// Client returns a client whose connections Close closes.
func (s *Server) Client() *http.Client { return &s.client }

// Close stops the server, and waits for the requests in progress.
func (s *Server) Close() {
	s.Config.Shutdown(context.Background())
	s.Listener.Close()
	s.serving.Wait()
	s.client.CloseIdleConnections()
	http.DefaultClient.CloseIdleConnections()
}

// CloseClientConnections closes every open connection to the server.
func (s *Server) CloseClientConnections() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.connections {
		c.Close()
	}
}
