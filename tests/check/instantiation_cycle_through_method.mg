// A method can make its own type grow.
package main

type tree[T any] struct{} // ERROR "instantiation cycle"

func (tree[U]) deeper() tree[[]U] { return tree[[]U]{} }

func main() {}
