package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
)

const largestNote = 64 << 10

type api struct{ store *Store }

func newAPI(store *Store) http.Handler {
	a, mux := api{store}, http.NewServeMux()
	mux.HandleFunc("GET /notes", a.list)
	mux.HandleFunc("POST /notes", a.create)
	mux.HandleFunc("GET /notes/{id}", a.get)
	mux.HandleFunc("DELETE /notes/{id}", a.delete)
	return mux
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(value)
}

func refuse(w http.ResponseWriter, status int, reason string) {
	reply(w, status, map[string]string{"error": reason})
}

// noteID returns zero, which no note has, for anything but a number.
func noteID(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id"))
	return id
}

func (a api) list(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, a.store.Tagged(r.URL.Query().Get("tag")))
}

func (a api) create(w http.ResponseWriter, r *http.Request) {
	var note Note
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, largestNote)).Decode(&note)
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, "the note is too large")
	case err != nil:
		refuse(w, http.StatusBadRequest, err.Error())
	case note.Text == "":
		refuse(w, http.StatusUnprocessableEntity, "the note has no text")
	default:
		note = a.store.Add(note)
		w.Header().Set("Location", "/notes/"+strconv.Itoa(note.ID))
		reply(w, http.StatusCreated, note)
	}
}

func (a api) get(w http.ResponseWriter, r *http.Request) {
	if note, found := a.store.Get(noteID(r)); found {
		reply(w, http.StatusOK, note)
	} else {
		refuse(w, http.StatusNotFound, "no such note")
	}
}

func (a api) delete(w http.ResponseWriter, r *http.Request) {
	if a.store.Delete(noteID(r)) {
		w.WriteHeader(http.StatusNoContent)
	} else {
		refuse(w, http.StatusNotFound, "no such note")
	}
}
