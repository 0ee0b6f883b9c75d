package iotest

import (
	"bytes"
	"fmt"
	"io"
)

// TestReader checks that reading r gives content, and that Seek and ReadAt work if r has them.
func TestReader(r io.Reader, content []byte) error {
	if len(content) > 0 {
		if n, err := r.Read(nil); n != 0 || err != nil {
			return fmt.Errorf("Read(0) = %d, %v, want 0, nil", n, err)
		}
	}
	if err := expectRest(r, content); err != nil {
		return err
	}
	if seeker, ok := r.(io.ReadSeeker); ok {
		if err := testSeek(seeker, content); err != nil {
			return err
		}
	}
	if at, ok := r.(io.ReaderAt); ok {
		return testReadAt(at, content)
	}
	return nil
}

// expectRest reads to the end in small steps of varying size.
func expectRest(r io.Reader, want []byte) error {
	step := 0
	got, err := io.ReadAll(reader(func(p []byte) (int, error) {
		step = step%3 + 1
		return r.Read(p[:min(len(p), step)])
	}))
	if err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return fmt.Errorf("read %q, want %q", got, want)
	}
	if n, err := r.Read(make([]byte, 10)); n != 0 || err != io.EOF {
		return fmt.Errorf("Read(10) at the end = %d, %v, want 0, EOF", n, err)
	}
	return nil
}

// testSeek starts each seek at the end, where the read before it stopped.
func testSeek(r io.ReadSeeker, content []byte) error {
	size := int64(len(content))
	for _, place := range []int64{size, size / 2, size / 3, 0} {
		for whence, offset := range []int64{io.SeekStart: place, io.SeekCurrent: place - size, io.SeekEnd: place - size} {
			if got, err := r.Seek(offset, whence); got != place || err != nil {
				return fmt.Errorf("Seek(%d, %d) = %d, %v, want %d, nil", offset, whence, got, err, place)
			}
			if err := expectRest(r, content[place:]); err != nil {
				return fmt.Errorf("after Seek(%d, %d): %w", offset, whence, err)
			}
		}
	}
	return nil
}

func testReadAt(r io.ReaderAt, content []byte) error {
	buffer := make([]byte, len(content)+1)
	if n, err := r.ReadAt(buffer, 0); err != io.EOF || !bytes.Equal(buffer[:n], content) {
		return fmt.Errorf("ReadAt(%d, 0) = %q, %v, want %q, EOF", len(buffer), buffer[:n], err, content)
	}
	for i, want := range content {
		n, err := r.ReadAt(buffer[:1], int64(i))
		if n != 1 || buffer[0] != want || err != nil && (err != io.EOF || i < len(content)-1) {
			return fmt.Errorf("ReadAt(1, %d) = %q, %v, want %q, nil", i, buffer[:n], err, content[i:i+1])
		}
	}
	return nil
}
