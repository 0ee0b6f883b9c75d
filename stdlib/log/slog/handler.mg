package slog

import (
	"context"
	"errors"
	"io"
	"sync"
)

// Handler does something with the Records of a Logger. Several goroutines may call it at once.
type Handler interface {
	// Enabled reports whether Handle wants events of this level.
	Enabled(context.Context, Level) bool
	// Handle takes an event.
	Handle(context.Context, Record) error
	// WithAttrs returns a Handler that adds attrs to every event.
	WithAttrs(attrs []Attr) Handler
	// WithGroup returns a Handler that puts all later attributes in a group.
	WithGroup(name string) Handler
}

// The keys of what every Record has.
const (
	TimeKey    = "time"
	LevelKey   = "level"
	MessageKey = "msg"
	SourceKey  = "source"
)

// HandlerOptions configures a TextHandler or a JSONHandler.
type HandlerOptions struct {
	AddSource bool    // Say where each event was logged.
	Level     Leveler // The least level to log. Nil means LevelInfo.
	// ReplaceAttr, if set, may change each attribute that is not a group, or drop it by returning
	// the zero Attr. It is told the groups that the attribute is in.
	ReplaceAttr func(groups []string, a Attr) Attr
}

// A writerHandler writes a line for each event. Those derived from it share its lock.
type writerHandler struct {
	style
	w       io.Writer
	writing *sync.Mutex
}

func newWriterHandler(w io.Writer, opts *HandlerOptions, json bool) writerHandler {
	h := writerHandler{style{json: json}, w, new(sync.Mutex)}
	if opts != nil {
		h.options = *opts
	}
	return h
}

func (h *writerHandler) restyled(s style) writerHandler { return writerHandler{s, h.w, h.writing} }

// Enabled reports whether the level is at least that of the options.
func (h *writerHandler) Enabled(_ context.Context, level Level) bool {
	if h.options.Level == nil {
		return level >= LevelInfo
	}
	return level >= h.options.Level.Level()
}

// Handle writes r as one line, in one call of Write.
func (h *writerHandler) Handle(_ context.Context, r Record) error {
	text := h.format(r)
	h.writing.Lock()
	defer h.writing.Unlock()
	_, err := h.w.Write(text)
	return err
}

// TextHandler writes each event as a line of key=value pairs.
type TextHandler struct {
	writerHandler
}

// NewTextHandler returns a TextHandler that writes to w. The options may be nil.
func NewTextHandler(w io.Writer, opts *HandlerOptions) *TextHandler {
	return &TextHandler{newWriterHandler(w, opts, false)}
}

// WithAttrs returns a TextHandler that adds attrs to every event.
func (h *TextHandler) WithAttrs(attrs []Attr) Handler {
	return &TextHandler{h.restyled(h.withAttrs(attrs))}
}

// WithGroup returns a TextHandler that puts the name and a dot before later keys.
func (h *TextHandler) WithGroup(name string) Handler {
	return &TextHandler{h.restyled(h.withGroup(name))}
}

// JSONHandler writes each event as a line that holds a JSON object.
type JSONHandler struct {
	writerHandler
}

// NewJSONHandler returns a JSONHandler that writes to w. The options may be nil.
func NewJSONHandler(w io.Writer, opts *HandlerOptions) *JSONHandler {
	return &JSONHandler{newWriterHandler(w, opts, true)}
}

// WithAttrs returns a JSONHandler that adds attrs to every event.
func (h *JSONHandler) WithAttrs(attrs []Attr) Handler {
	return &JSONHandler{h.restyled(h.withAttrs(attrs))}
}

// WithGroup returns a JSONHandler that puts later attributes in an inner object.
func (h *JSONHandler) WithGroup(name string) Handler {
	return &JSONHandler{h.restyled(h.withGroup(name))}
}

// DiscardHandler wants no events.
var DiscardHandler Handler = discardHandler{}

type discardHandler struct{}

func (discardHandler) Enabled(context.Context, Level) bool  { return false }
func (discardHandler) Handle(context.Context, Record) error { return nil }
func (h discardHandler) WithAttrs([]Attr) Handler           { return h }
func (h discardHandler) WithGroup(string) Handler           { return h }

// MultiHandler passes each event to several Handlers.
type MultiHandler struct {
	handlers []Handler
}

// NewMultiHandler returns a MultiHandler for these Handlers.
func NewMultiHandler(handlers ...Handler) *MultiHandler {
	return &MultiHandler{append([]Handler(nil), handlers...)}
}

// Enabled reports whether any of the Handlers wants the level.
func (h *MultiHandler) Enabled(ctx context.Context, l Level) bool {
	for _, handler := range h.handlers {
		if handler.Enabled(ctx, l) {
			return true
		}
	}
	return false
}

// Handle passes r to each Handler that wants it, and joins their errors.
func (h *MultiHandler) Handle(ctx context.Context, r Record) error {
	var errs []error
	for _, handler := range h.handlers {
		if handler.Enabled(ctx, r.Level) {
			errs = append(errs, handler.Handle(ctx, r.Clone()))
		}
	}
	return errors.Join(errs...)
}

// WithAttrs calls WithAttrs on each Handler.
func (h *MultiHandler) WithAttrs(attrs []Attr) Handler {
	return h.derive(func(handler Handler) Handler { return handler.WithAttrs(attrs) })
}

// WithGroup calls WithGroup on each Handler.
func (h *MultiHandler) WithGroup(name string) Handler {
	return h.derive(func(handler Handler) Handler { return handler.WithGroup(name) })
}

func (h *MultiHandler) derive(change func(Handler) Handler) Handler {
	derived := NewMultiHandler(h.handlers...)
	for i, handler := range h.handlers {
		derived.handlers[i] = change(handler)
	}
	return derived
}
