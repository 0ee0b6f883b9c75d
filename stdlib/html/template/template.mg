// Package template is text/template for HTML: it escapes each value for the place where it lands.
//
// The template's own text is trusted, and its data is not. As the text is written out, a page follows
// it through HTML and the JavaScript, CSS and URLs inside, and so knows the place of each value.
package template

import (
	"io"
	"io/fs"
	"text/template"
)

// Strings of these types are trusted to be what the type says, and are not escaped where that belongs.
type (
	CSS      string
	HTML     string
	HTMLAttr string
	JS       string
	JSStr    string
	URL      string
	Srcset   string
)

// FuncMap names functions for templates to call.
type FuncMap = template.FuncMap

// Template is a named template in a set, whose members can call each other.
type Template struct{ text *template.Template }

func wrap(text *template.Template, err error) (*Template, error) {
	if text == nil {
		return nil, err
	}
	return &Template{text}, err
}

// New returns an undefined template in a new set.
func New(name string) *Template { return &Template{template.New(name)} }

// Must returns t, or panics with err.
func Must(t *Template, err error) *Template {
	if err != nil {
		panic(err)
	}
	return t
}

// New returns an undefined template in t's set, with t's delimiters.
func (t *Template) New(name string) *Template { return &Template{t.text.New(name)} }

// Name returns t's name.
func (t *Template) Name() string { return t.text.Name() }

// Delims sets what brackets an action in text that is parsed later.
func (t *Template) Delims(left, right string) *Template {
	t.text.Delims(left, right)
	return t
}

// Funcs adds functions to t's set. A function must be added before text that uses it is parsed.
func (t *Template) Funcs(funcMap FuncMap) *Template {
	t.text.Funcs(funcMap)
	return t
}

// Option sets what a missing map key gives, as in text/template.
func (t *Template) Option(opt ...string) *Template {
	t.text.Option(opt...)
	return t
}

// Lookup returns the member of t's set that has this name, or nil.
func (t *Template) Lookup(name string) *Template {
	member, _ := wrap(t.text.Lookup(name), nil)
	return member
}

// Templates returns the defined members of t's set.
func (t *Template) Templates() (members []*Template) {
	for _, text := range t.text.Templates() {
		members = append(members, &Template{text})
	}
	return members
}

// DefinedTemplates lists their names, for the end of an error message.
func (t *Template) DefinedTemplates() string { return t.text.DefinedTemplates() }

// Clone returns t's twin in a copy of its set.
func (t *Template) Clone() (*Template, error) { return wrap(t.text.Clone()) }

func (t *Template) unless(_ *template.Template, err error) (*Template, error) {
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Parse makes text t's body, and adds the templates that it defines to t's set.
func (t *Template) Parse(text string) (*Template, error) { return t.unless(t.text.Parse(text)) }

// ParseFiles adds a template for each file to t's set, by its base name.
func (t *Template) ParseFiles(filenames ...string) (*Template, error) {
	return t.unless(t.text.ParseFiles(filenames...))
}

// ParseGlob is ParseFiles for the files that match a pattern.
func (t *Template) ParseGlob(pattern string) (*Template, error) {
	return t.unless(t.text.ParseGlob(pattern))
}

// ParseFS is ParseGlob for patterns in fsys.
func (t *Template) ParseFS(fsys fs.FS, patterns ...string) (*Template, error) {
	return t.unless(t.text.ParseFS(fsys, patterns...))
}

// ParseFiles returns the first of a new set that has a template for each file, by its base name.
func ParseFiles(filenames ...string) (*Template, error) {
	return wrap(template.ParseFiles(filenames...))
}

// ParseGlob is ParseFiles for the files that match a pattern.
func ParseGlob(pattern string) (*Template, error) { return wrap(template.ParseGlob(pattern)) }

// ParseFS is ParseGlob for patterns in fsys.
func ParseFS(fsys fs.FS, patterns ...string) (*Template, error) {
	return wrap(template.ParseFS(fsys, patterns...))
}

// Execute writes t, applied to data, to wr. Several goroutines may execute a template at once.
func (t *Template) Execute(wr io.Writer, data any) error {
	p := &page{out: wr, template: t.Name()}
	if err := t.text.Execute(p, data); err != nil {
		return err
	}
	if p.state != inText || p.element != "" {
		return p.fault(ErrEndContext, "ends in a non-text context")
	}
	return nil
}

// ExecuteTemplate executes the member of t's set that has this name.
func (t *Template) ExecuteTemplate(wr io.Writer, name string, data any) error {
	member := t.Lookup(name)
	if member == nil {
		return &Error{ErrorCode: ErrNoSuchTemplate, Description: `"` + name + `" is undefined`}
	}
	return member.Execute(wr, data)
}

// Error says why a template's output cannot be made safe.
type Error struct {
	ErrorCode   ErrorCode
	Name        string // Of the template.
	Description string
}

func (e *Error) Error() string {
	if e.Name == "" {
		return "html/template: " + e.Description
	}
	return "html/template:" + e.Name + ": " + e.Description
}

// ErrorCode is the kind of an Error.
type ErrorCode int

// The kinds of Error, with Go's numbers.
const (
	OK                ErrorCode = 0
	ErrBadHTML        ErrorCode = 2
	ErrEndContext     ErrorCode = 4
	ErrNoSuchTemplate ErrorCode = 5
	ErrPartialCharset ErrorCode = 7
	ErrPartialEscape  ErrorCode = 8
)

// HTMLEscape writes HTML that shows the text b.
func HTMLEscape(w io.Writer, b []byte) { template.HTMLEscape(w, b) }

// HTMLEscapeString returns HTML that shows the text s.
func HTMLEscapeString(s string) string { return template.HTMLEscapeString(s) }

// HTMLEscaper returns HTML that shows what a template would print for args.
func HTMLEscaper(args ...any) string { return template.HTMLEscaper(args...) }

// JSEscape writes what JSEscapeString returns.
func JSEscape(w io.Writer, b []byte) { template.JSEscape(w, b) }

// JSEscapeString returns s in a form that is safe inside a JavaScript string.
func JSEscapeString(s string) string { return template.JSEscapeString(s) }

// JSEscaper is JSEscapeString of what a template would print for args.
func JSEscaper(args ...any) string { return template.JSEscaper(args...) }

// URLQueryEscaper escapes what a template would print for args, for the query of a URL.
func URLQueryEscaper(args ...any) string { return template.URLQueryEscaper(args...) }

// IsTrue reports whether {{if}} takes val for true, and whether val has a truth at all.
func IsTrue(val any) (truth, ok bool) { return template.IsTrue(val) }
