// Package encoding declares the interfaces by which a type converts itself to and from bytes or text.
package encoding

// BinaryMarshaler can encode itself as bytes.
type BinaryMarshaler interface {
	MarshalBinary() (data []byte, err error)
}

// BinaryAppender can append what MarshalBinary would return.
type BinaryAppender interface {
	AppendBinary(b []byte) ([]byte, error)
}

// BinaryUnmarshaler can decode what MarshalBinary returned. It must copy data to keep it.
type BinaryUnmarshaler interface {
	UnmarshalBinary(data []byte) error
}

// TextMarshaler can encode itself as UTF-8 text.
type TextMarshaler interface {
	MarshalText() (text []byte, err error)
}

// TextAppender can append what MarshalText would return.
type TextAppender interface {
	AppendText(b []byte) ([]byte, error)
}

// TextUnmarshaler can decode what MarshalText returned. It must copy text to keep it.
type TextUnmarshaler interface {
	UnmarshalText(text []byte) error
}
