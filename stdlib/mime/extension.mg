package mime

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// commonTypes is in the format of /etc/mime.types.
const commonTypes = `application/gzip gz
application/json json
application/octet-stream bin
application/pdf pdf
application/wasm wasm
application/xhtml+xml xhtml
application/zip zip
audio/flac flac
audio/mpeg mp3
audio/ogg oga ogg opus
audio/wav wav
image/avif avif
image/bmp bmp
image/gif gif
image/jpeg jpg jpeg
image/png png
image/svg+xml svg
image/tiff tif tiff
image/vnd.microsoft.icon ico
image/webp webp
text/calendar ics
text/css css
text/csv csv
text/html htm html
text/javascript js mjs
text/plain txt text
text/xml xml
video/mp4 mp4
video/webm webm
`

var (
	typesLock sync.Mutex
	types     map[string]string // by extension in lower case; nil until first used
)

func lockTypes() {
	if typesLock.Lock(); types != nil {
		return
	}
	types = map[string]string{}
	system, _ := os.ReadFile("/etc/mime.types")
	for line := range strings.Lines(string(system) + "\n" + commonTypes) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		for i := 1; i < len(words); i++ {
			types["."+strings.ToLower(words[i])] = withCharset(words[0])
		}
	}
}

func withCharset(mediaType string) string {
	if strings.HasPrefix(mediaType, "text/") && !strings.Contains(mediaType, "charset=") {
		return mediaType + "; charset=utf-8"
	}
	return mediaType
}

// TypeByExtension returns the media type of files with an extension such as ".html", or "". It knows
// the common ones, and those in /etc/mime.types.
func TypeByExtension(ext string) string {
	lockTypes()
	defer typesLock.Unlock()
	return types[strings.ToLower(ext)]
}

// ExtensionsByType returns the extensions of a media type, in order.
func ExtensionsByType(typ string) (extensions []string, err error) {
	if typ, _, err = ParseMediaType(typ); err != nil {
		return nil, err
	}
	lockTypes()
	defer typesLock.Unlock()
	for extension, mediaType := range types {
		if bare, _, _ := strings.Cut(mediaType, ";"); bare == typ {
			extensions = append(extensions, extension)
		}
	}
	slices.Sort(extensions)
	return extensions, nil
}

// AddExtensionType sets the media type of an extension.
func AddExtensionType(ext, typ string) error {
	if !strings.HasPrefix(ext, ".") {
		return errors.New("mime: extension " + strconv.Quote(ext) + " missing leading dot")
	} else if _, _, err := ParseMediaType(typ); err != nil {
		return err
	}
	lockTypes()
	defer typesLock.Unlock()
	types[strings.ToLower(ext)] = withCharset(typ)
	return nil
}
