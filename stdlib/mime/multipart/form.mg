package multipart

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"net/textproto"
	"os"
)

// A Form is a body of the type multipart/form-data.
type Form struct {
	Value map[string][]string
	File  map[string][]*FileHeader
}

// A FileHeader describes a file in a form.
type FileHeader struct {
	Filename string
	Header   textproto.MIMEHeader
	Size     int64

	content []byte
	path    string // of the temporary file that holds it in place of content
}

// A File is the content of a file in a form.
type File interface {
	io.Reader
	io.ReaderAt
	io.Seeker
	io.Closer
}

type memoryFile struct{ *io.SectionReader }

func (memoryFile) Close() error { return nil }

// Open opens the file.
func (fh *FileHeader) Open() (File, error) {
	if fh.path != "" {
		return os.Open(fh.path)
	}
	return memoryFile{io.NewSectionReader(bytes.NewReader(fh.content), 0, int64(len(fh.content)))}, nil
}

// RemoveAll removes the form's temporary files.
func (f *Form) RemoveAll() (first error) {
	for _, files := range f.File {
		for _, file := range files {
			if file.path != "" {
				first = cmp.Or(first, os.RemoveAll(file.path))
			}
		}
	}
	return first
}

// ReadForm reads a whole form of up to 1,000 parts. Files beyond maxMemory bytes go to temporary files;
// all else must fit in 10 MB more than that.
func (r *Reader) ReadForm(maxMemory int64) (*Form, error) {
	const mostParts = 1000
	form := &Form{map[string][]string{}, map[string][]*FileHeader{}}
	room := budget{files: max(0, min(maxMemory, math.MaxInt64/2))}
	room.all = room.files + 10<<20
	for parts := 0; ; parts++ {
		part, err := r.NextPart()
		if err == io.EOF {
			return form, nil
		} else if err == nil {
			err = form.add(part, &room)
		}
		if err == nil && (parts == mostParts || room.all < 0) {
			err = ErrMessageTooLarge
		}
		if err != nil {
			form.RemoveAll()
			return nil, err
		}
	}
}

// A budget is the memory that a form may still take.
type budget struct{ files, all int64 }

func (f *Form) add(part *Part, room *budget) error {
	const perValue = 200 // roughly what a map and a slice add
	for name, values := range part.Header {
		for _, value := range values {
			room.all -= int64(len(name) + len(value) + perValue)
		}
	}
	name, filename := part.FormName(), part.FileName()
	if name == "" {
		return nil
	} else if filename == "" {
		value, err := io.ReadAll(io.LimitReader(part, room.all+1))
		f.Value[name], room.all = append(f.Value[name], string(value)), room.all-int64(len(value))
		return err
	}
	content, err := io.ReadAll(io.LimitReader(part, room.files+1))
	file := &FileHeader{Filename: filename, Header: part.Header, Size: int64(len(content)), content: content}
	if f.File[name] = append(f.File[name], file); err != nil || file.Size <= room.files {
		room.files, room.all = room.files-file.Size, room.all-file.Size
		return err
	}
	spill, err := os.CreateTemp("", "multipart-")
	if err != nil {
		return err
	}
	file.path, file.content = spill.Name(), nil
	file.Size, err = io.Copy(spill, io.MultiReader(bytes.NewReader(content), part))
	return cmp.Or(err, spill.Close())
}
