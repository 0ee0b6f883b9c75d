package main

import (
	"slices"
	"sync"
)

// A Note is what the service keeps.
type Note struct {
	ID   int      `json:"id"`
	Text string   `json:"text"`
	Tags []string `json:"tags,omitempty"`
}

// A Store holds notes. It is safe for concurrent use.
type Store struct {
	mu     sync.RWMutex
	notes  []Note // in order of ID
	lastID int
}

func (s *Store) find(id int) (index int, found bool) {
	return slices.BinarySearchFunc(s.notes, id, func(n Note, id int) int { return n.ID - id })
}

// Add keeps a note, and returns it with its ID.
func (s *Store) Add(note Note) Note {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	note.ID = s.lastID
	s.notes = append(s.notes, note)
	return note
}

// Get returns a note, if there is one with that ID.
func (s *Store) Get(id int) (Note, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if i, found := s.find(id); found {
		return s.notes[i], true
	}
	return Note{}, false
}

// Delete removes a note, and reports whether it was there.
func (s *Store) Delete(id int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, found := s.find(id)
	if found {
		s.notes = slices.Delete(s.notes, i, i+1)
	}
	return found
}

// Tagged returns the notes that have a tag, or all of them if it is "".
func (s *Store) Tagged(tag string) []Note {
	s.mu.RLock()
	defer s.mu.RUnlock()
	notes := []Note{}
	for _, note := range s.notes {
		if tag == "" || slices.Contains(note.Tags, tag) {
			notes = append(notes, note)
		}
	}
	return notes
}
