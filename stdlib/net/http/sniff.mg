package http

import (
	"strings"
	"unsafe"
)

// These tables come from the WHATWG's standard for MIME sniffing.

var htmlOpenings = [...]string{
	"<!doctype html", "<html", "<head", "<script", "<iframe", "<h1", "<div", "<font", "<table", "<a", "<style",
	"<title", "<b", "<body", "<br", "<p", "<!--",
}

// In a signature, "?" stands for any byte.
var signatures = [...]struct{ start, mediaType string }{
	{"%PDF-", "application/pdf"},
	{"%!PS-Adobe-", "application/postscript"},
	{"\xfe\xff??", "text/plain; charset=utf-16be"},
	{"\xff\xfe??", "text/plain; charset=utf-16le"},
	{"\xef\xbb\xbf?", "text/plain; charset=utf-8"},
	{"\x00\x00\x01\x00", "image/x-icon"},
	{"\x00\x00\x02\x00", "image/x-icon"},
	{"BM", "image/bmp"},
	{"GIF87a", "image/gif"},
	{"GIF89a", "image/gif"},
	{"RIFF????WEBPVP", "image/webp"},
	{"\x89PNG\r\n\x1a\n", "image/png"},
	{"\xff\xd8\xff", "image/jpeg"},
	{"FORM????AIFF", "audio/aiff"},
	{"ID3", "audio/mpeg"},
	{"OggS\x00", "application/ogg"},
	{"MThd\x00\x00\x00\x06", "audio/midi"},
	{"RIFF????AVI ", "video/avi"},
	{"RIFF????WAVE", "audio/wave"},
	{"\x1a\x45\xdf\xa3", "video/webm"},
	{"\x00\x01\x00\x00", "font/ttf"},
	{"OTTO", "font/otf"},
	{"ttcf", "font/collection"},
	{"wOFF", "font/woff"},
	{"wOF2", "font/woff2"},
	{"\x1f\x8b\x08", "application/x-gzip"},
	{"PK\x03\x04", "application/zip"},
	{"Rar!\x1a\x07\x00", "application/x-rar-compressed"},
	{"Rar!\x1a\x07\x01\x00", "application/x-rar-compressed"},
	{"\x00asm", "application/wasm"},
}

const sniffSize = 512

// DetectContentType guesses a media type from the first 512 bytes of some content.
func DetectContentType(data []byte) string {
	text := unsafe.String(unsafe.SliceData(data), min(len(data), sniffSize))
	if markup := strings.TrimLeft(text, "\t\n\f\r "); strings.HasPrefix(markup, "<?xml") {
		return "text/xml; charset=utf-8"
	} else if strings.HasPrefix(markup, "<") && isHTML(markup) {
		return "text/html; charset=utf-8"
	}
	for i := range signatures {
		if hasSignature(text, signatures[i].start) {
			return signatures[i].mediaType
		}
	}
	if hasSignature(text, "\x00\x00??ftyp") && strings.Contains(text[:min(len(text), int(text[2])<<8|int(text[3]))], "mp4") {
		return "video/mp4"
	}
	const textControls = 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r' | 1<<'\x1b'
	for i := range len(text) {
		if text[i] < ' ' && uint32(textControls)>>text[i]&1 == 0 {
			return "application/octet-stream"
		}
	}
	return "text/plain; charset=utf-8"
}

func isHTML(markup string) bool {
	for _, opening := range htmlOpenings {
		if n := len(opening); len(markup) > n && isWord(markup[:n], opening) && (markup[n] == ' ' || markup[n] == '>') {
			return true
		}
	}
	return false
}

func hasSignature(text, signature string) bool {
	for i := range len(signature) {
		if i == len(text) || text[i] != signature[i] && signature[i] != '?' {
			return false
		}
	}
	return true
}
