package template

import (
	"reflect"
	"strings"
)

// A body is what a template was defined as.
type body struct {
	source *source
	nodes  []node
}

// A source is the text of one call of Parse.
type source struct {
	name, text string
}

// A span is a range of a source, for errors.
type span struct {
	start, end int
}

func (s *source) lineAt(offset int) int { return 1 + strings.Count(s.text[:offset], "\n") }

// A node is text, or an action with all that it encloses.
type node struct {
	span
	keyword         string // "text", "print", or the word that starts the action.
	text            string // Also the name of a template to call.
	pipeline        *pipeline
	then, otherwise []node
}

func (b *body) isBlank() bool {
	for _, n := range b.nodes {
		if n.keyword != "text" || strings.TrimSpace(n.text) != "" {
			return false
		}
	}
	return true
}

// A pipeline passes the result of each command as the last argument of the next.
type pipeline struct {
	span
	variables []string
	assigns   bool // The variables exist already.
	commands  []command
}

type command struct {
	span
	operands []*operand
}

// An operand is a start, followed by any number of fields, keys or methods.
type operand struct {
	span
	kind     operandKind
	name     string        // Of a variable or a function.
	constant reflect.Value // Of its default type.
	inner    *pipeline
	fields   []string
}

type operandKind int

const (
	dotOperand operandKind = iota
	variableOperand
	functionOperand
	pipelineOperand
	constantOperand
	nilOperand
)
