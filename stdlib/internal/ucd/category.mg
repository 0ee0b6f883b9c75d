// Package ucd finds the general category of a rune, in constant time. Package strconv needs only this
// of Unicode, so it is kept apart from package unicode's much larger tables.
package ucd

// Categories is a set of general categories.
type Categories uint32

// Unions of categories.
const (
	Letters     = Ll | Lm | Lo | Lt | Lu
	Marks       = Mc | Me | Mn
	Numbers     = Nd | Nl | No
	Punctuation = Pc | Pd | Pe | Pf | Pi | Po | Ps
	Symbols     = Sc | Sk | Sm | So
	Visible     = Letters | Marks | Numbers | Punctuation | Symbols
)

// Contain reports whether r is in one of the categories.
//
// The tables form a tree in which equal blocks are stored once. The root gives a block of 32 branches
// for each 512 runes, a branch (two bytes) gives a block of 16 leaves, and a leaf is 'A' plus the
// number of a category. Latin-1 has its leaves in a table of its own.
func (c Categories) Contain(r rune) bool {
	if uint32(r) < uint32(len(latin1)) {
		return c.has(latin1[r])
	}
	return c.containBeyondLatin1(r)
}

//go:noinline
func (c Categories) containBeyondLatin1(r rune) bool {
	if uint32(r)>>9 >= uint32(len(root)) {
		return false
	}
	branch := 2 * (int(root[r>>9])<<5 | int(r>>4&31))
	block := int(branches[branch]) | int(branches[branch+1])<<8
	return c.has(leaves[block<<4|int(r&15)])
}

func (c Categories) has(leaf byte) bool { return c>>((leaf-'A')&31)&1 != 0 }
