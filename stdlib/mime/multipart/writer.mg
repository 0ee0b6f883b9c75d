package multipart

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"internal/fields"
	"io"
	"net/textproto"
	"slices"
	"strings"
)

// A Writer writes the parts of a body in turn.
type Writer struct {
	output   io.Writer
	boundary string
	parts    int
	closed   bool
}

// NewWriter returns a Writer with a random boundary.
func NewWriter(w io.Writer) *Writer {
	var random [30]byte
	rand.Read(random[:])
	return &Writer{output: w, boundary: hex.EncodeToString(random[:])}
}

// Boundary returns the text between the parts.
func (w *Writer) Boundary() string { return w.boundary }

// SetBoundary replaces the boundary, before any part is written.
func (w *Writer) SetBoundary(boundary string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'()+_,-./:=? "
	switch {
	case w.parts > 0:
		return errors.New("mime: SetBoundary called after write")
	case boundary == "" || len(boundary) > 70:
		return errors.New("mime: invalid boundary length")
	case strings.Trim(boundary, allowed) != "" || strings.HasSuffix(boundary, " "):
		return errors.New("mime: invalid boundary character")
	}
	w.boundary = boundary
	return nil
}

// FormDataContentType returns the Content-Type of a form with w's boundary.
func (w *Writer) FormDataContentType() string {
	if fields.IsToken(w.boundary) {
		return "multipart/form-data; boundary=" + w.boundary
	}
	return `multipart/form-data; boundary="` + w.boundary + `"`
}

// CreatePart starts a part, and returns a writer for its content that is valid until the next.
func (w *Writer) CreatePart(header textproto.MIMEHeader) (io.Writer, error) {
	names := make([]string, 0, len(header))
	for name := range header {
		names = append(names, name)
	}
	slices.Sort(names)
	text := "\r\n--" + w.boundary + "\r\n"
	for _, name := range names {
		for _, value := range header[name] {
			if strings.ContainsAny(name+value, "\r\n") {
				return nil, errors.New("multipart: line break in header " + quote(name))
			}
			text += name + ": " + value + "\r\n"
		}
	}
	if w.parts++; w.parts == 1 {
		text = text[len("\r\n"):]
	}
	if _, err := io.WriteString(w.output, text+"\r\n"); err != nil {
		return nil, err
	}
	return partWriter{w, w.parts}, nil
}

type partWriter struct {
	owner  *Writer
	number int
}

func (p partWriter) Write(data []byte) (int, error) {
	if p.number != p.owner.parts || p.owner.closed {
		return 0, errors.New("multipart: can't write to finished part")
	}
	return p.owner.output.Write(data)
}

func quote(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", "%0D", "\n", "%0A").Replace(s) + `"`
}

// FileContentDisposition returns the Content-Disposition of a file in a form.
func FileContentDisposition(fieldname, filename string) string {
	return "form-data; name=" + quote(fieldname) + "; filename=" + quote(filename)
}

// CreateFormFile starts a part that holds a file.
func (w *Writer) CreateFormFile(fieldname, filename string) (io.Writer, error) {
	return w.CreatePart(textproto.MIMEHeader{
		"Content-Disposition": {FileContentDisposition(fieldname, filename)},
		"Content-Type":        {"application/octet-stream"},
	})
}

// CreateFormField starts a part that holds a field's value.
func (w *Writer) CreateFormField(fieldname string) (io.Writer, error) {
	return w.CreatePart(textproto.MIMEHeader{"Content-Disposition": {"form-data; name=" + quote(fieldname)}})
}

// WriteField writes a whole field.
func (w *Writer) WriteField(fieldname, value string) error {
	part, err := w.CreateFormField(fieldname)
	if err == nil {
		_, err = io.WriteString(part, value)
	}
	return err
}

// Close ends the body.
func (w *Writer) Close() error {
	w.closed = true
	_, err := io.WriteString(w.output, "\r\n--"+w.boundary+"--\r\n")
	return err
}
