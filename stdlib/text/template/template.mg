// Package template fills in text from data, in the language of Go's package of that name.
package template

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Template is a named template in a set, whose members can call each other.
type Template struct {
	name        string
	body        *body // Nil until it has been parsed.
	set         *set
	left, right string
}

type set struct {
	sync.RWMutex
	members    map[string]*Template
	functions  map[string]reflect.Value
	missingKey string
}

// FuncMap names functions for templates to call. Each returns one value, or a value and an error.
type FuncMap map[string]any

// New returns an undefined template in a new set.
func New(name string) *Template { return new(Template).New(name) }

// Must returns t, or panics with err.
func Must(t *Template, err error) *Template {
	if err != nil {
		panic(err)
	}
	return t
}

// members returns t's set, which it makes for a zero Template.
func (t *Template) members() *set {
	if t.set == nil {
		t.set = &set{members: map[string]*Template{}, functions: map[string]reflect.Value{}}
	}
	return t.set
}

// New returns an undefined template in t's set, with t's delimiters.
func (t *Template) New(name string) *Template {
	return &Template{name: name, set: t.members(), left: t.left, right: t.right}
}

// Name returns t's name.
func (t *Template) Name() string { return t.name }

// Delims sets what brackets an action in text that is parsed later. "" stands for "{{" or "}}".
func (t *Template) Delims(left, right string) *Template {
	t.left, t.right = left, right
	return t
}

// Funcs adds functions to t's set. A function must be added before text that uses it is parsed.
func (t *Template) Funcs(funcMap FuncMap) *Template {
	s := t.members()
	s.Lock()
	defer s.Unlock()
	for name, f := range funcMap {
		function := reflect.ValueOf(f)
		if name == "" || wordLength(name) != len(name) || isDigit(name[0]) {
			panic(fmt.Errorf("function name %q is not a valid identifier", name))
		}
		if function.Kind() != reflect.Func {
			panic("value for " + name + " not a function")
		}
		if err := checkResults(name, function.Type()); err != nil {
			panic(err)
		}
		s.functions[name] = function
	}
	return t
}

// Option sets what a missing map key gives: "missingkey=" and default, invalid, zero or error.
func (t *Template) Option(opt ...string) *Template {
	for _, option := range opt {
		value, ok := strings.CutPrefix(option, "missingkey=")
		if !ok || !slices.Contains([]string{"default", "invalid", "zero", "error"}, value) {
			panic("unrecognized option: " + option)
		}
		t.members().missingKey = value
	}
	return t
}

// Lookup returns the member of t's set that has this name, or nil.
func (t *Template) Lookup(name string) *Template {
	s := t.members()
	s.RLock()
	defer s.RUnlock()
	return s.members[name]
}

// Templates returns the defined members of t's set.
func (t *Template) Templates() []*Template {
	s := t.members()
	s.RLock()
	defer s.RUnlock()
	return slices.SortedFunc(maps.Values(s.members), func(a, b *Template) int { return strings.Compare(a.name, b.name) })
}

// DefinedTemplates lists their names, for the end of an error message.
func (t *Template) DefinedTemplates() string {
	list, separator := "", "; defined templates are: "
	for _, member := range t.Templates() {
		list, separator = list+separator+strconv.Quote(member.name), ", "
	}
	return list
}

// Clone returns t's twin in a copy of its set.
func (t *Template) Clone() (*Template, error) {
	clone := New(t.name).Delims(t.left, t.right)
	s := t.members()
	s.RLock()
	defer s.RUnlock()
	clone.body, clone.set.functions, clone.set.missingKey = t.body, maps.Clone(s.functions), s.missingKey
	for name, member := range s.members {
		twin := clone
		if name != t.name {
			twin = &Template{name, member.body, clone.set, member.left, member.right}
		}
		clone.set.members[name] = twin
	}
	return clone, nil
}

// Parse makes text t's body, and adds the templates that it defines to t's set. A body of nothing
// but spaces and comments does not replace an earlier one.
func (t *Template) Parse(text string) (*Template, error) {
	bodies, err := parse(t, text)
	if err != nil {
		return nil, err
	}
	s := t.members()
	s.Lock()
	defer s.Unlock()
	for name, b := range bodies {
		member := t
		if name != t.name {
			member = t.New(name)
		}
		if s.members[name] == nil || !b.isBlank() {
			s.members[name], member.body = member, b
		} else if member.body == nil {
			member.body = b
		}
	}
	return t, nil
}

// Execute writes t, applied to data, to wr. Several goroutines may execute a template at once.
func (t *Template) Execute(wr io.Writer, data any) error { return execute(t, wr, data) }

// ExecuteTemplate executes the member of t's set that has this name.
func (t *Template) ExecuteTemplate(wr io.Writer, name string, data any) error {
	member := t.Lookup(name)
	if member == nil {
		return fmt.Errorf("template: no template %q associated with template %q", name, t.name)
	}
	return member.Execute(wr, data)
}

// ParseFiles returns the first of a new set that has a template for each file, by its base name.
func ParseFiles(filenames ...string) (*Template, error) {
	return (*Template)(nil).ParseFiles(filenames...)
}

// ParseGlob is ParseFiles for the files that match a pattern.
func ParseGlob(pattern string) (*Template, error) { return (*Template)(nil).ParseGlob(pattern) }

// ParseFS is ParseGlob for patterns in fsys.
func ParseFS(fsys fs.FS, patterns ...string) (*Template, error) {
	return (*Template)(nil).ParseFS(fsys, patterns...)
}

// ParseFiles adds a template for each file to t's set, by its base name.
func (t *Template) ParseFiles(filenames ...string) (*Template, error) {
	return t.parseFiles(filenames, os.ReadFile)
}

// ParseGlob is ParseFiles for the files that match a pattern.
func (t *Template) ParseGlob(pattern string) (*Template, error) {
	return t.parseMatches([]string{pattern}, filepath.Glob, os.ReadFile)
}

// ParseFS is ParseGlob for patterns in fsys.
func (t *Template) ParseFS(fsys fs.FS, patterns ...string) (*Template, error) {
	return t.parseMatches(patterns,
		func(pattern string) ([]string, error) { return fs.Glob(fsys, pattern) },
		func(name string) ([]byte, error) { return fs.ReadFile(fsys, name) })
}

type readFunc = func(name string) ([]byte, error)

func (t *Template) parseMatches(patterns []string, glob func(string) ([]string, error), read readFunc) (*Template, error) {
	var filenames []string
	for _, pattern := range patterns {
		matches, err := glob(pattern)
		if err != nil {
			return nil, err
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("template: pattern matches no files: %#q", pattern)
		}
		filenames = append(filenames, matches...)
	}
	return t.parseFiles(filenames, read)
}

func (t *Template) parseFiles(filenames []string, read readFunc) (*Template, error) {
	if len(filenames) == 0 {
		return nil, errors.New("template: no files named in call to ParseFiles")
	}
	if t == nil {
		t = New(path.Base(filenames[0]))
	}
	for _, filename := range filenames {
		text, err := read(filename)
		if err != nil {
			return nil, err
		}
		member := t
		if name := path.Base(filename); name != t.name {
			member = t.New(name)
		}
		if _, err := member.Parse(string(text)); err != nil {
			return nil, err
		}
	}
	return t, nil
}
