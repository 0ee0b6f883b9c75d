// Package ring implements a circular list.
package ring

// Ring is an element of a circular list, and stands for the whole. A nil one is empty, and the zero
// value is a ring of one.
type Ring struct {
	next, prev *Ring // Nil stands for the element itself.
	Value      any
}

// New returns a ring of n elements.
func New(n int) *Ring {
	if n <= 0 {
		return nil
	}
	first := new(Ring)
	for range n - 1 {
		first.Prev().Link(new(Ring))
	}
	return first
}

// Next returns the following element.
func (r *Ring) Next() *Ring {
	if r.next == nil {
		return r
	}
	return r.next
}

// Prev returns the preceding element.
func (r *Ring) Prev() *Ring {
	if r.prev == nil {
		return r
	}
	return r.prev
}

// Move returns the element n steps on, or back if n is negative.
func (r *Ring) Move(n int) *Ring {
	for range n {
		r = r.Next()
	}
	for range -n {
		r = r.Prev()
	}
	return r
}

// Link makes s follow r, and returns what followed before. That joins two rings, or cuts the elements
// between r and s out of one, as a ring of their own.
func (r *Ring) Link(s *Ring) *Ring {
	after := r.Next()
	if s != nil {
		before := s.Prev()
		r.next, s.prev = s, r
		before.next, after.prev = after, before
	}
	return after
}

// Unlink cuts out the n % r.Len() elements after r, and returns them.
func (r *Ring) Unlink(n int) *Ring {
	if n <= 0 {
		return nil
	}
	return r.Link(r.Move(n).Next())
}

// Len counts the elements.
func (r *Ring) Len() (count int) {
	r.Do(func(any) { count++ })
	return count
}

// Do calls f with each value, going forwards from r.
func (r *Ring) Do(f func(any)) {
	for e := r; e != nil; {
		f(e.Value)
		if e = e.Next(); e == r {
			return
		}
	}
}
