package slog

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
)

// Level says how much an event matters. There is room for others between the named ones.
type Level int

// The named levels.
const (
	LevelDebug Level = -4
	LevelInfo  Level = 0
	LevelWarn  Level = 4
	LevelError Level = 8
)

const levelStep = LevelInfo - LevelDebug

var levelNames = [...]string{"DEBUG", "INFO", "WARN", "ERROR"}

// Leveler gives a Level, which may change.
type Leveler interface {
	Level() Level
}

// Level returns l.
func (l Level) Level() Level { return l }

// String returns the name of the level at or below l, and any distance from it, as in "WARN+2".
func (l Level) String() string {
	index := (min(max(l, LevelDebug), LevelError) - LevelDebug) / levelStep
	if distance := l - (LevelDebug + index*levelStep); distance != 0 {
		return fmt.Sprintf("%s%+d", levelNames[index], int(distance))
	}
	return levelNames[index]
}

// AppendText appends what String returns.
func (l Level) AppendText(b []byte) ([]byte, error) { return append(b, l.String()...), nil }

// MarshalText returns what String does.
func (l Level) MarshalText() ([]byte, error) { return l.AppendText(nil) }

// MarshalJSON quotes what String returns.
func (l Level) MarshalJSON() ([]byte, error) { return strconv.AppendQuote(nil, l.String()), nil }

// UnmarshalJSON reads what MarshalJSON wrote.
func (l *Level) UnmarshalJSON(data []byte) error {
	text, err := strconv.Unquote(string(data))
	if err != nil {
		return err
	}
	return l.UnmarshalText([]byte(text))
}

// UnmarshalText reads a name in any case, and any distance from it.
func (l *Level) UnmarshalText(data []byte) (err error) {
	name, distance := string(data), 0
	if sign := strings.IndexAny(name, "+-"); sign >= 0 {
		distance, err = strconv.Atoi(name[sign:])
		name = name[:sign]
	}
	if err == nil {
		for index, known := range levelNames {
			if strings.EqualFold(name, known) {
				*l = LevelDebug + Level(index)*levelStep + Level(distance)
				return nil
			}
		}
		err = errors.New("unknown name")
	}
	return fmt.Errorf("slog: level string %q: %w", data, err)
}

// LevelVar is a Level that any goroutine may change. It starts at LevelInfo.
type LevelVar struct {
	level atomic.Int64
}

// Level returns the level.
func (v *LevelVar) Level() Level { return Level(v.level.Load()) }

// Set changes the level.
func (v *LevelVar) Set(l Level) { v.level.Store(int64(l)) }

// String describes v, as in "LevelVar(INFO)".
func (v *LevelVar) String() string { return "LevelVar(" + v.Level().String() + ")" }

// AppendText appends the level's text.
func (v *LevelVar) AppendText(b []byte) ([]byte, error) { return v.Level().AppendText(b) }

// MarshalText returns the level's text.
func (v *LevelVar) MarshalText() ([]byte, error) { return v.AppendText(nil) }

// UnmarshalText sets the level from its text.
func (v *LevelVar) UnmarshalText(data []byte) error {
	var l Level
	err := l.UnmarshalText(data)
	if err == nil {
		v.Set(l)
	}
	return err
}
