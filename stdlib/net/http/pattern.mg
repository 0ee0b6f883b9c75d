package http

import (
	"errors"
	"fmt"
	"internal/fields"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// A route is a pattern of a ServeMux, with its handler.
type route struct {
	pattern      string
	method, host string
	segments     []segment
	handler      Handler
}

// A segment stands for what lies between two slashes. "{$}" is a literal that is empty.
type segment struct {
	kind segmentKind
	text string // the literal, or the wildcard's name
}

type segmentKind uint8

const (
	literal   segmentKind = iota
	anyOne                // {name}, which is never empty
	remainder             // {name...} or a final slash: one or more segments, which may be empty
)

func parseRoute(pattern string) (*route, error) {
	r, rest := &route{pattern: pattern}, pattern
	if space := strings.IndexAny(pattern, " \t"); space >= 0 {
		r.method, rest = pattern[:space], strings.TrimLeft(pattern[space:], " \t")
	}
	host, path, hasPath := strings.Cut(rest, "/")
	switch r.host = host; {
	case r.method != "" && !fields.IsToken(r.method):
		return nil, fmt.Errorf("invalid method %q", r.method)
	case !hasPath:
		return nil, errors.New("host/path missing /")
	case strings.Contains(host, "{"):
		return nil, errors.New("host contains '{' (missing initial '/'?)")
	case r.method != "" && r.method != MethodConnect && cleanPath("/"+path) != "/"+path:
		return nil, errors.New("non-CONNECT pattern with unclean path can never match")
	}
	texts := strings.Split(path, "/")
	for i, text := range texts {
		s, err := parseSegment(text, i == len(texts)-1)
		if err != nil {
			return nil, err
		} else if s.kind != literal && r.indexOf(s.text) >= 0 {
			return nil, fmt.Errorf("duplicate wildcard name %q", s.text)
		}
		r.segments = append(r.segments, s)
	}
	return r, nil
}

func parseSegment(text string, isLast bool) (segment, error) {
	if text == "" && isLast {
		return segment{remainder, ""}, nil
	} else if !strings.Contains(text, "{") {
		return segment{literal, unescaped(text)}, nil
	} else if text[0] != '{' {
		return segment{}, errors.New("bad wildcard segment (must start with '{')")
	} else if text[len(text)-1] != '}' {
		return segment{}, errors.New("bad wildcard segment (must end with '}')")
	}
	switch name, takesRest := strings.CutSuffix(text[1:len(text)-1], "..."); {
	case text == "{$}" && isLast:
		return segment{literal, ""}, nil
	case text == "{$}":
		return segment{}, errors.New("{$} not at end")
	case takesRest && !isLast:
		return segment{}, errors.New("{...} wildcard not at end")
	case name == "":
		return segment{}, errors.New("empty wildcard")
	case !isIdentifier(name):
		return segment{}, fmt.Errorf("bad wildcard name %q", name)
	case takesRest:
		return segment{remainder, name}, nil
	default:
		return segment{anyOne, name}, nil
	}
}

func isIdentifier(name string) bool {
	for i, c := range name {
		if c != '_' && !unicode.IsLetter(c) && (i == 0 || !unicode.IsDigit(c)) {
			return false
		}
	}
	return true
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// indexOf finds the wildcard with a name.
func (r *route) indexOf(name string) int {
	return slices.IndexFunc(r.segments, func(s segment) bool { return s.kind != literal && s.text == name && name != "" })
}

func methodCovers(general, specific string) bool {
	return general == "" || general == specific || general == MethodGet && specific == MethodHead
}

// covers reports whether r matches every request that other does, given that their paths overlap.
func (r *route) covers(other *route) bool {
	for i, s := range r.segments {
		if s.kind == remainder {
			break
		} else if other.segments[i].kind > s.kind {
			return false
		}
	}
	return methodCovers(r.method, other.method)
}

// conflictsWith reports whether, given that their paths overlap, both match some request and neither is
// the more specific.
func (r *route) conflictsWith(other *route) bool {
	return (methodCovers(r.method, other.method) || methodCovers(other.method, r.method)) && r.covers(other) == other.covers(r)
}

// A match is a route with the path that it matched. Wildcards are cut from the path when asked for.
type match struct {
	route   *route
	path    string
	escaped bool
}

func (m match) wildcard(name string) string {
	if m.route == nil {
		return ""
	}
	index, value := m.route.indexOf(name), m.path
	if index < 0 {
		return ""
	}
	for range index + 1 {
		value = value[strings.IndexByte(value, '/')+1:]
	}
	if end := strings.IndexByte(value, '/'); end >= 0 && m.route.segments[index].kind == anyOne {
		value = value[:end]
	}
	if m.escaped {
		return unescaped(value)
	}
	return value
}

// isExact reports whether the route names the path itself, and not just a directory above it.
func (m match) isExact() bool {
	if m.route == nil {
		return false
	}
	segments := m.route.segments
	return segments[len(segments)-1].kind != remainder || strings.HasSuffix(m.path, "/") && strings.Count(m.path, "/") == len(segments)
}
