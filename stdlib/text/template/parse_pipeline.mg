package template

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (p *parser) pipeline(context string) *pipeline {
	p.skipSpace()
	pipe := &pipeline{span: span{start: p.at}}
	p.declarations(pipe, context)
	for more := true; more && !p.atPipelineEnd(); more = p.accept("|") {
		c := p.command()
		if first := c.operands[0]; len(pipe.commands) > 0 && (first.kind >= constantOperand || first.kind == dotOperand && first.fields == nil) {
			p.fail("non executable command in pipeline stage %d", len(pipe.commands)+1)
		}
		pipe.commands, pipe.end = append(pipe.commands, c), c.end
	}
	if len(pipe.commands) == 0 {
		if p.rest() == "" {
			p.fail("unclosed action")
		}
		p.fail("missing value for %s", context)
	}
	return pipe
}

func (p *parser) atPipelineEnd() bool { return p.atClose() || p.rest() == "" || p.rest()[0] == ')' }

// declarations reads "$x :=", "$x =" or "$i, $x :=", if the pipeline starts so.
func (p *parser) declarations(pipe *pipeline, context string) {
	var names []string
	for more := true; more && p.accept("$"); p.skipSpace() {
		names = append(names, "$"+p.word())
		p.skipSpace()
		more = p.accept(",")
	}
	if pipe.assigns = names != nil && p.accept("="); !pipe.assigns && (names == nil || !p.accept(":=")) {
		p.at = pipe.start
		return
	}
	if len(names) > 2 || len(names) == 2 && context != "range" {
		p.fail("too many declarations in %s", context)
	}
	pipe.variables, p.variables = names, append(p.variables, names...)
}

func (p *parser) command() command {
	c := command{span: span{start: p.at}}
	for {
		c.operands = append(c.operands, p.operand())
		if c.end = p.at; p.atPipelineEnd() || p.rest()[0] == '|' {
			return c
		}
		if p.at == c.end {
			r, _ := utf8.DecodeRuneInString(p.rest())
			p.fail("bad character %#U", r)
		}
	}
}

func (p *parser) atField() bool {
	rest := p.rest()
	return len(rest) > 1 && rest[0] == '.' && !isDigit(rest[1]) && wordLength(rest[1:]) > 0
}

func (p *parser) operand() *operand {
	o := &operand{span: span{start: p.at}, kind: constantOperand}
	switch c := p.rest()[0]; {
	case c == '"' || c == '`' || c == '\'':
		o.constant = p.quoted()
	case c == '+' || c == '-' || isDigit(c) || c == '.' && len(p.rest()) > 1 && isDigit(p.rest()[1]):
		o.constant = p.number()
	case p.atField() || p.accept("."):
		o.kind = dotOperand
	case p.accept("$"):
		if o.kind, o.name = variableOperand, "$"+p.word(); !slices.Contains(p.variables, o.name) {
			p.fail("undefined variable %q", o.name)
		}
	case p.accept("("):
		p.enter()
		o.kind, o.inner = pipelineOperand, p.pipeline("parenthesized pipeline")
		if p.depth--; !p.accept(")") {
			p.fail("unclosed left paren")
		}
	default:
		p.identifier(o)
	}
	for p.atField() {
		if o.kind >= constantOperand {
			p.fail("unexpected . after term %q", p.text[o.start:p.at])
		}
		p.at++
		o.fields = append(o.fields, p.word())
	}
	o.end = p.at
	return o
}

func (p *parser) identifier(o *operand) {
	switch o.name = p.word(); o.name {
	case "":
		p.unexpected("command")
	case "true", "false":
		o.constant = reflect.ValueOf(o.name == "true")
	case "nil":
		o.kind = nilOperand
	default:
		if function, _ := p.template.members().function(o.name); !function.IsValid() {
			p.fail("function %q not defined", o.name)
		}
		o.kind = functionOperand
	}
}

// quoted reads a string or a character.
func (p *parser) quoted() reflect.Value {
	literal, err := strconv.QuotedPrefix(p.rest())
	if err != nil {
		p.fail("unterminated quoted string")
	}
	p.at += len(literal)
	if literal[0] == '\'' {
		r, _, _, _ := strconv.UnquoteChar(literal[1:], '\'')
		return reflect.ValueOf(int(r))
	}
	text, _ := strconv.Unquote(literal)
	return reflect.ValueOf(text)
}

func (p *parser) number() reflect.Value {
	start := p.at
	for p.at++; p.word() != "" || p.accept(".") || p.accept("+") || p.accept("-"); {
	}
	text := p.text[start:p.at]
	if n, err := strconv.ParseInt(text, 0, 0); err == nil {
		return reflect.ValueOf(int(n))
	}
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return reflect.ValueOf(n)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eEpP") {
		return reflect.ValueOf(f)
	}
	c, err := strconv.ParseComplex(text, 128)
	if err != nil || !strings.HasSuffix(text, "i") {
		p.fail("bad number syntax: %q", text)
	}
	return reflect.ValueOf(c)
}
