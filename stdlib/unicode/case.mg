package unicode

// The cases, as indexes of CaseRange.Delta.
const (
	UpperCase = iota
	LowerCase
	TitleCase
	MaxCase
)

// UpperLower is the Delta of a range in which upper and lower case alternate.
const UpperLower = MaxRune + 1

type d [MaxCase]rune

// CaseRange says what to add to the code points from Lo to Hi to reach each case.
type CaseRange struct {
	Lo, Hi uint32
	Delta  d
}

// SpecialCase holds the mappings in which a language departs from the usual.
type SpecialCase []CaseRange

// TurkishCase keeps the dotted and the dotless i apart.
var TurkishCase = SpecialCase{
	{'I', 'I', d{0, 'ı' - 'I', 0}},
	{'i', 'i', d{'İ' - 'i', 0, 'İ' - 'i'}},
	{'İ', 'İ', d{0, 'i' - 'İ', 0}},
	{'ı', 'ı', d{'I' - 'ı', 0, 'I' - 'ı'}},
}

// AzeriCase is the same as TurkishCase.
var AzeriCase = TurkishCase

func convert(ranges []CaseRange, toCase int, r rune) (converted rune, found bool) {
	i := firstReaching(len(ranges), r, func(i int) uint32 { return ranges[i].Hi })
	if i == len(ranges) || uint32(r) < ranges[i].Lo {
		return r, false
	}
	if delta := ranges[i].Delta[toCase]; delta < UpperLower {
		return r + delta, true
	}
	upper := r - (r-rune(ranges[i].Lo))&1
	if toCase == LowerCase {
		return upper + 1, true
	}
	return upper, true
}

// To maps r to UpperCase, LowerCase or TitleCase.
func To(toCase int, r rune) rune {
	if toCase < 0 || toCase >= MaxCase {
		return ReplacementChar
	}
	r, _ = convert(CaseRanges, toCase, r)
	return r
}

//mgo:inline
func toQuickly(toCase int, r, firstASCII rune) rune {
	if r > MaxASCII {
		return To(toCase, r)
	}
	if uint32(r-firstASCII) < 26 {
		return r ^ ('a' - 'A')
	}
	return r
}

// ToUpper maps r to upper case.
func ToUpper(r rune) rune { return toQuickly(UpperCase, r, 'a') }

// ToLower maps r to lower case.
func ToLower(r rune) rune { return toQuickly(LowerCase, r, 'A') }

// ToTitle maps r to title case.
func ToTitle(r rune) rune { return toQuickly(TitleCase, r, 'a') }

func (special SpecialCase) to(toCase int, r rune) rune {
	if converted, found := convert(special, toCase, r); found {
		return converted
	}
	return To(toCase, r)
}

// ToUpper maps r to upper case, trying the special mappings first.
func (special SpecialCase) ToUpper(r rune) rune { return special.to(UpperCase, r) }

// ToLower maps r to lower case, trying the special mappings first.
func (special SpecialCase) ToLower(r rune) rune { return special.to(LowerCase, r) }

// ToTitle maps r to title case, trying the special mappings first.
func (special SpecialCase) ToTitle(r rune) rune { return special.to(TitleCase, r) }

// SimpleFold returns the next rune above r that differs from it only in case, or else the least.
func SimpleFold(r rune) rune {
	i := firstReaching(len(irregularFolds), r, func(i int) uint32 { return uint32(irregularFolds[i][0]) })
	if i < len(irregularFolds) && rune(irregularFolds[i][0]) == r {
		return rune(irregularFolds[i][1])
	}
	if lower := ToLower(r); lower != r {
		return lower
	}
	return ToUpper(r)
}
