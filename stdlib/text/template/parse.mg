package template

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

const (
	spaces     = " \t\r\n"
	maxNesting = 10000
)

type parser struct {
	*source
	at          int
	template    *Template
	left, right string
	bodies      map[string]*body
	variables   []string // Those in scope.
	loops       int
	depth       int
}

// A failure is the panic that abandons parsing or executing.
type failure struct {
	err error
}

func catchFailure(err *error) {
	switch value := recover().(type) {
	case nil:
	case failure:
		*err = value.err
	default:
		panic(value)
	}
}

func (p *parser) fail(format string, args ...any) {
	panic(failure{fmt.Errorf("template: %s:%d: %s", p.name, p.lineAt(p.at), fmt.Sprintf(format, args...))})
}

func parse(t *Template, text string) (bodies map[string]*body, err error) {
	defer catchFailure(&err)
	p := parser{source: &source{t.name, text}, template: t, left: cmp.Or(t.left, "{{"), right: cmp.Or(t.right, "}}")}
	p.bodies, p.variables = map[string]*body{}, []string{"$"}
	nodes, closer := p.list()
	if closer != "" {
		p.fail("unexpected {{%s}}", closer)
	}
	p.define(t.name, nodes)
	return p.bodies, nil
}

func (p *parser) define(name string, nodes []node) {
	b := &body{p.source, nodes}
	if earlier := p.bodies[name]; earlier == nil || earlier.isBlank() {
		p.bodies[name] = b
	} else if !b.isBlank() {
		p.fail("template: multiple definition of template %q", name)
	}
}

func (p *parser) rest() string { return p.text[p.at:] }

func (p *parser) accept(s string) bool {
	found := strings.HasPrefix(p.rest(), s)
	if found {
		p.at += len(s)
	}
	return found
}

func (p *parser) skipSpace() { p.at = len(p.text) - len(strings.TrimLeft(p.rest(), spaces)) }

func isSpace(c byte) bool { return strings.IndexByte(spaces, c) >= 0 }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func wordLength(s string) int {
	return len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }))
}

func (p *parser) peekWord() string { return p.rest()[:wordLength(p.rest())] }

func (p *parser) word() string {
	word := p.peekWord()
	p.at += len(word)
	return word
}

// atClose moves past spaces, and reports whether the action ends there.
func (p *parser) atClose() bool {
	p.skipSpace()
	return strings.HasPrefix(p.rest(), p.right) || isSpace(p.text[p.at-1]) && strings.HasPrefix(p.rest(), "-"+p.right)
}

// close reads the end of an action. A minus sign there trims the text that follows.
func (p *parser) close(context string) {
	if !p.atClose() {
		p.unexpected(context)
	}
	if !p.accept(p.right) {
		p.at += len("-" + p.right)
		p.skipSpace()
	}
}

func (p *parser) unexpected(context string) {
	if p.rest() == "" {
		p.fail("unclosed action")
	}
	p.fail("unexpected %q in %s", cmp.Or(p.peekWord(), p.rest()[:1]), context)
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxNesting {
		p.fail("max expression depth exceeded")
	}
}

// list reads up to the end of the text, or just past an "end" or an "else", which it returns.
func (p *parser) list() (nodes []node, closer string) {
	for {
		text, after, found := strings.Cut(p.rest(), p.left)
		p.at = len(p.text) - len(after)
		if len(after) > 1 && after[0] == '-' && isSpace(after[1]) {
			text = strings.TrimRight(text, spaces)
			p.at += 2
		}
		if text != "" {
			nodes = append(nodes, node{keyword: "text", text: text})
		}
		if !found {
			return nodes, ""
		}
		if p.accept("/*") {
			p.comment()
			continue
		}
		switch p.skipSpace(); p.peekWord() {
		case "end", "else":
			return nodes, p.word()
		case "define":
			if p.word(); p.depth > 0 {
				p.fail("unexpected <define> in command")
			}
			name := p.templateName("define clause")
			p.close("define clause")
			p.definition(name, "define clause")
		default:
			nodes = append(nodes, p.action())
		}
	}
}

func (p *parser) comment() {
	length := strings.Index(p.rest(), "*/")
	if length < 0 {
		p.fail("unclosed comment")
	}
	if p.at += length + len("*/"); !p.atClose() {
		p.fail("comment ends before closing delimiter")
	}
	p.close("comment")
}

// enclosed reads a list that must be closed.
func (p *parser) enclosed() (nodes []node, closer string) {
	p.enter()
	if nodes, closer = p.list(); closer == "" {
		p.fail("unexpected EOF")
	}
	if p.depth--; closer == "end" {
		p.close("end")
	}
	return nodes, closer
}

func (p *parser) definition(name, context string) {
	variables, loops := p.variables, p.loops
	p.variables, p.loops = []string{"$"}, 0
	nodes, closer := p.enclosed()
	if closer != "end" {
		p.fail("unexpected {{else}} in %s", context)
	}
	p.define(name, nodes)
	p.variables, p.loops = variables, loops
}

func (p *parser) templateName(context string) string {
	if p.skipSpace(); !strings.HasPrefix(p.rest(), `"`) && !strings.HasPrefix(p.rest(), "`") {
		p.unexpected(context)
	}
	return p.quoted().String()
}

func (p *parser) action() node {
	n := node{keyword: p.peekWord()}
	switch n.keyword {
	case "if", "with", "range":
		return p.control(p.word())
	case "break", "continue":
		p.close("{{" + p.word() + "}}")
		if p.loops == 0 {
			p.fail("{{%s}} outside {{range}}", n.keyword)
		}
	case "template", "block":
		context := p.word() + " clause"
		p.skipSpace()
		n.start, n.text = p.at, p.templateName(context)
		if n.end = p.at; n.keyword == "block" || !p.atClose() {
			n.pipeline = p.pipeline(context)
		}
		if p.close(context); n.keyword == "block" {
			p.definition(n.text, context)
		}
		n.keyword = "template"
	default:
		n.keyword, n.pipeline = "print", p.pipeline("command")
		p.close("command")
	}
	return n
}

func (p *parser) control(keyword string) node {
	scope, loops := len(p.variables), p.loops
	n := node{keyword: keyword, pipeline: p.pipeline(keyword)}
	if p.close(keyword); keyword == "range" {
		p.loops++
	}
	var closer string
	n.then, closer = p.enclosed()
	if p.loops = loops; closer == "else" {
		if p.skipSpace(); keyword != "range" && p.peekWord() == keyword {
			p.enter()
			n.otherwise = []node{p.control(p.word())}
			p.depth--
		} else {
			p.close("else")
			if n.otherwise, closer = p.enclosed(); closer != "end" {
				p.fail("expected end; found {{else}}")
			}
		}
	}
	p.variables = p.variables[:scope]
	return n
}
