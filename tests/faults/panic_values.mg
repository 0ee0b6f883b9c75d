// A fatal panic prints each kind of value as Go does, after the panics that it interrupted.

// exit: 2
// stderr: ^panic: again \[recovered, repanicked\]$
// stderr: ^\tpanic: two\n\tlines$
// stderr: ^\tpanic: main\.name\("n"\)$
// stderr: ^\tpanic: main\.small\(-3\)$
// stderr: ^\tpanic: 1\.5e\+10$
// stderr: ^\tpanic: \(1-2i\)$
// stderr: ^\tpanic: \(main\.pair\) 0x[0-9a-f]+$
// stderr: ^\tpanic: described$
// stderr: ^\tpanic: panic called with nil argument$
package main

type (
	name      string
	small     int8
	pair      struct{ a, b int }
	describer struct{}
)

func (describer) String() string { return "described" }

func main() {
	defer panic(nil)
	defer panic(describer{})
	defer panic(pair{})
	defer panic(1 - 2i)
	defer panic(1.5e10)
	defer panic(small(-3))
	defer panic(name("n"))
	defer panic("two\nlines")
	defer func() { panic(recover()) }()
	panic("again")
}
