// Package structs has marker types that change the properties of a struct.
package structs

// HostLayout, as a field, asks for the layout that C would give. Every struct has that already.
type HostLayout struct{ _ hostLayout }

type hostLayout struct{}
