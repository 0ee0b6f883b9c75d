package http

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// A ServeMux gives each request to the handler whose pattern matches it most specifically.
//
// A pattern is "[METHOD ][HOST]/[PATH]". In the path, {name} matches one segment, a final {name...} or
// slash matches all the rest, and {$} matches only the end. GET matches HEAD too. A request for a
// directory without its slash, or for a path with "." or ".." or "//" in it, is redirected.
type ServeMux struct {
	mu      sync.RWMutex
	anyHost node
	hosts   map[string]*node
}

// A node is reached by the segments that some patterns start with.
type node struct {
	literals     map[string]*node
	anyOne, rest *node
	routes       []*route // those that end here, one for each method
}

// DefaultServeMux serves a Server that has no Handler.
var DefaultServeMux = new(ServeMux)

// NewServeMux returns an empty ServeMux.
func NewServeMux() *ServeMux { return new(ServeMux) }

// Handle adds a pattern to DefaultServeMux.
func Handle(pattern string, handler Handler) { DefaultServeMux.Handle(pattern, handler) }

// HandleFunc adds a pattern to DefaultServeMux.
func HandleFunc(pattern string, handler func(ResponseWriter, *Request)) {
	DefaultServeMux.Handle(pattern, HandlerFunc(handler))
}

// HandleFunc is Handle for a function.
func (mux *ServeMux) HandleFunc(pattern string, handler func(ResponseWriter, *Request)) {
	mux.Handle(pattern, HandlerFunc(handler))
}

// Handle adds a pattern. It panics if that is malformed, or shares a request with an earlier one and
// neither is the more specific.
func (mux *ServeMux) Handle(pattern string, handler Handler) {
	if f, isFunc := handler.(HandlerFunc); pattern == "" {
		panic(errors.New("http: invalid pattern"))
	} else if handler == nil || isFunc && f == nil {
		panic(errors.New("http: nil handler"))
	}
	added, err := parseRoute(pattern)
	if err != nil {
		panic(fmt.Errorf("parsing %q: %w", pattern, err))
	}
	mux.mu.Lock()
	defer mux.mu.Unlock()
	n := &mux.anyHost
	if added.handler = handler; added.host != "" {
		n = childNamed(&mux.hosts, added.host)
	}
	n.visitOverlaps(added.segments, func(old *route) {
		if added.conflictsWith(old) {
			panic(fmt.Errorf("pattern %q conflicts with pattern %q: both match some requests, and neither is more specific", pattern, old.pattern))
		}
	})
	for _, s := range added.segments {
		n = n.child(s)
	}
	n.routes = append(n.routes, added)
}

func childNamed(children *map[string]*node, name string) *node {
	if *children == nil {
		*children = map[string]*node{}
	}
	if (*children)[name] == nil {
		(*children)[name] = new(node)
	}
	return (*children)[name]
}

func (n *node) child(s segment) *node {
	slot := &n.anyOne
	if s.kind == literal {
		return childNamed(&n.literals, s.text)
	} else if s.kind == remainder {
		slot = &n.rest
	}
	if *slot == nil {
		*slot = new(node)
	}
	return *slot
}

// visitOverlaps visits the routes at or below n that have a path in common with the segments.
func (n *node) visitOverlaps(segments []segment, visit func(*route)) {
	if n == nil {
		return
	} else if len(segments) == 0 {
		for _, r := range n.routes {
			visit(r)
		}
		return
	}
	first := segments[0]
	descend := func(child *node) {
		if child.visitOverlaps(segments[1:], visit); first.kind == remainder {
			child.visitOverlaps(segments, visit)
		}
	}
	n.rest.visitOverlaps(nil, visit)
	if first != (segment{literal, ""}) {
		descend(n.anyOne)
	}
	if first.kind == literal {
		descend(n.literals[first.text])
		return
	}
	for text, child := range n.literals {
		if text != "" || first.kind == remainder {
			descend(child)
		}
	}
}

// A search looks for the route of one request.
type search struct {
	method  string
	escaped bool     // The path's segments need decoding.
	others  []string // the methods that would have matched
}

// below matches a path that is empty or starts with a slash. It tries the most specific kind of segment
// first, which finds the most specific route, since Handle has ruled out ties.
func (s *search) below(n *node, path string) *route {
	if n == nil {
		return nil
	} else if path == "" {
		return s.at(n)
	}
	text, rest := path[1:], ""
	if end := strings.IndexByte(text, '/'); end >= 0 {
		text, rest = text[:end], text[end:]
	}
	if s.escaped {
		text = unescaped(text)
	}
	found := s.below(n.literals[text], rest)
	if found == nil && text != "" {
		found = s.below(n.anyOne, rest)
	}
	if found == nil {
		found = s.below(n.rest, "")
	}
	return found
}

func (s *search) at(n *node) (best *route) {
	for _, r := range n.routes {
		if methodCovers(r.method, s.method) && (best == nil || methodCovers(best.method, r.method)) {
			best = r
		}
	}
	for i := 0; best == nil && i < len(n.routes); i++ {
		if s.others = append(s.others, n.routes[i].method); n.routes[i].method == MethodGet {
			s.others = append(s.others, MethodHead)
		}
	}
	return best
}

func (mux *ServeMux) find(s *search, host, path string) match {
	var found *route
	if mux.hosts != nil {
		if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
			host = strings.Trim(host[:colon], "[]")
		}
		found = s.below(mux.hosts[host], path)
	}
	if found == nil {
		found = s.below(&mux.anyHost, path)
	}
	return match{found, path, s.escaped}
}

// choose returns the handler for a request, and the match that it serves or redirects to.
func (mux *ServeMux) choose(r *Request) (Handler, match) {
	s, given := search{method: r.Method}, r.URL.Path
	if r.URL.RawPath != "" {
		s.escaped, given = true, r.URL.EscapedPath()
	}
	mux.mu.RLock()
	defer mux.mu.RUnlock()
	m := mux.find(&s, r.Host, cleanPath(given))
	if !m.isExact() && !strings.HasSuffix(m.path, "/") {
		if directory := mux.find(&s, r.Host, m.path+"/"); directory.isExact() {
			m = directory
		}
	}
	switch {
	case m.path != given && (r.Method != MethodConnect || given != ""):
		target := url.URL{Path: m.path, RawQuery: r.URL.RawQuery}
		if s.escaped {
			target.Path, target.RawPath = unescaped(m.path), m.path
		}
		return RedirectHandler(target.String(), StatusTemporaryRedirect), m
	case m.route != nil:
		return m.route.handler, m
	case s.others == nil:
		return NotFoundHandler(), m
	}
	slices.Sort(s.others)
	return refuseMethod(strings.Join(slices.Compact(s.others), ", ")), m
}

func refuseMethod(allowed string) HandlerFunc {
	return func(w ResponseWriter, _ *Request) {
		w.Header().Set("Allow", allowed)
		Error(w, StatusText(StatusMethodNotAllowed), StatusMethodNotAllowed)
	}
}

func (m match) pattern() string {
	if m.route == nil {
		return ""
	}
	return m.route.pattern
}

// Handler returns the handler that ServeHTTP would call, which is never nil, and its pattern, if any.
func (mux *ServeMux) Handler(r *Request) (h Handler, pattern string) {
	h, m := mux.choose(r)
	return h, m.pattern()
}

// ServeHTTP passes the request on.
func (mux *ServeMux) ServeHTTP(w ResponseWriter, r *Request) {
	if r.RequestURI == "*" {
		w.Header().Set("Connection", "close")
		w.WriteHeader(StatusBadRequest)
		return
	}
	h, m := mux.choose(r)
	r.match, r.Pattern = m, m.pattern()
	h.ServeHTTP(w, r)
}
