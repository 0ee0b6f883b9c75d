// Lists of types that have nothing in common in a generic constraint may have in an instance of it.
package main

import "fmt"

type sequence[T any] interface {
	~[]T | ~string
	~[]byte | ~int
}

type again[T any] interface {
	sequence[T]
	sequence[T]
}

func length[T any, S again[T]](S) string { return "accepted" }
func first[S sequence[byte]](s S) byte   { return s[0] }

func main() {
	fmt.Println(length[byte]([]byte{}), first([]byte{7}))
}
