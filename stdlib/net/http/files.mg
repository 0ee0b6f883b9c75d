package http

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
)

// A FileSystem opens files by slash-separated names, for FileServer.
type FileSystem interface {
	Open(name string) (File, error)
}

// A File is open in a FileSystem. Its methods behave like those of *os.File.
type File interface {
	io.Closer
	io.Reader
	io.Seeker
	Readdir(count int) ([]fs.FileInfo, error)
	Stat() (fs.FileInfo, error)
}

// A Dir is the files below a directory; "" means the working one. No name leads out of it, but a
// symbolic link in it may. To stop that too, serve os.Root.FS.
type Dir string

// Open opens a file for reading.
func (d Dir) Open(name string) (File, error) {
	if strings.Contains(name, "\x00") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	f, err := os.Open(path.Join(cmp.Or(string(d), "."), path.Clean("/"+name)))
	if err != nil {
		return nil, err
	}
	return f, nil
}

// FS converts a file system, whose files must be able to seek.
func FS(fsys fs.FS) FileSystem { return convertedFS{fsys} }

type convertedFS struct{ fs.FS }

func (c convertedFS) Open(name string) (File, error) {
	f, err := c.FS.Open(cmp.Or(strings.TrimPrefix(name, "/"), "."))
	if err != nil {
		return nil, err
	}
	return convertedFile{f}, nil
}

type convertedFile struct{ fs.File }

func (f convertedFile) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := f.File.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, errors.New("io.File missing Seek method")
}

func (f convertedFile) Readdir(count int) (infos []fs.FileInfo, err error) {
	dir, ok := f.File.(fs.ReadDirFile)
	if !ok {
		return nil, errors.New("io.File directory missing ReadDir method")
	}
	entries, err := dir.ReadDir(count)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	return infos, err
}

// FileServer serves the files of root. For a directory it serves index.html, or else a listing.
func FileServer(root FileSystem) Handler {
	return HandlerFunc(func(w ResponseWriter, r *Request) { serveFile(w, r, root, path.Clean("/"+r.URL.Path), true) })
}

// FileServerFS is FileServer(FS(root)).
func FileServerFS(root fs.FS) Handler { return FileServer(FS(root)) }

// ServeFile answers with a file or directory. It refuses a request whose path has a ".." segment, in
// case name was made from that.
func ServeFile(w ResponseWriter, r *Request, name string) {
	dir, file := path.Split(name)
	serveNamed(w, r, Dir(dir), file)
}

// ServeFileFS is ServeFile for a file in fsys.
func ServeFileFS(w ResponseWriter, r *Request, fsys fs.FS, name string) {
	serveNamed(w, r, FS(fsys), name)
}

func serveNamed(w ResponseWriter, r *Request, root FileSystem, name string) {
	if strings.Contains("/"+strings.ReplaceAll(r.URL.Path, `\`, "/")+"/", "/../") {
		failContent(w, "invalid URL path", StatusBadRequest)
		return
	}
	serveFile(w, r, root, name, false)
}

const indexPage = "index.html"

func openWithInfo(root FileSystem, name string) (File, fs.FileInfo, error) {
	f, err := root.Open(name)
	if err != nil {
		return nil, nil, err
	}
	info, err := f.Stat()
	if err != nil {
		f.Close()
	}
	return f, info, err
}

// serveFile redirects so that a URL ends in a slash exactly if it is a directory's, which relative
// links rely on. mirrorsURL says that name came from the URL.
func serveFile(w ResponseWriter, r *Request, root FileSystem, name string, mirrorsURL bool) {
	requested := "/" + strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(requested, "/"+indexPage) {
		redirectNearby(w, r, "./")
		return
	}
	f, info, err := openWithInfo(root, name)
	if err != nil {
		failOpen(w, err)
		return
	}
	defer f.Close()
	switch hasSlash, base := strings.HasSuffix(requested, "/"), path.Base(requested); {
	case info.IsDir() && !hasSlash:
		redirectNearby(w, r, base+"/")
	case info.IsDir():
		serveDirectory(w, r, root, name, f)
	case hasSlash && mirrorsURL && base == "/":
		failContent(w, "http: attempting to traverse a non-directory", StatusInternalServerError)
	case hasSlash && mirrorsURL:
		redirectNearby(w, r, "../"+base)
	default:
		ServeContent(w, r, info.Name(), info.ModTime(), f)
	}
}

// failOpen tells the client nothing about the server's paths.
func failOpen(w ResponseWriter, err error) {
	switch {
	case errors.Is(err, fs.ErrPermission):
		failContent(w, "403 Forbidden", StatusForbidden)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid), errors.Is(err, syscall.ENOTDIR):
		failContent(w, "404 page not found", StatusNotFound)
	default:
		failContent(w, "500 Internal Server Error", StatusInternalServerError)
	}
}

// redirectNearby keeps the location relative, since StripPrefix may have changed the path.
func redirectNearby(w ResponseWriter, r *Request, target string) {
	w.Header().Set("Location", (&url.URL{Path: target, RawQuery: r.URL.RawQuery}).String())
	w.WriteHeader(StatusMovedPermanently)
}

func serveDirectory(w ResponseWriter, r *Request, root FileSystem, name string, dir File) {
	if index, info, err := openWithInfo(root, path.Join(name, indexPage)); err == nil {
		defer index.Close()
		if !info.IsDir() {
			ServeContent(w, r, indexPage, info.ModTime(), index)
			return
		}
	}
	entries, err := dir.Readdir(-1)
	if err != nil {
		Error(w, "Error reading directory", StatusInternalServerError)
		return
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) })
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	io.WriteString(w, "<!doctype html>\n<meta name=\"viewport\" content=\"width=device-width\">\n<pre>\n")
	for _, entry := range entries {
		link := url.URL{Path: entry.Name()}
		if entry.IsDir() {
			link.Path += "/"
		}
		io.WriteString(w, `<a href="`+escapeHTML(link.String())+`">`+escapeHTML(link.Path)+"</a>\n")
	}
	io.WriteString(w, "</pre>\n")
}
