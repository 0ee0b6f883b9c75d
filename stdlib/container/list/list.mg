// Package list implements a doubly linked list. An operation on an element of another list does nothing.
package list

// Element is a member of a List.
type Element struct {
	next, prev *Element
	owner      *List
	Value      any
}

// Next returns the following element, or nil.
func (e *Element) Next() *Element { return e.next }

// Prev returns the preceding element, or nil.
func (e *Element) Prev() *Element { return e.prev }

// List is a doubly linked list. The zero value is empty.
type List struct {
	front, back *Element
	length      int
}

// New returns an empty list.
func New() *List { return new(List) }

// Init empties l and returns it.
func (l *List) Init() *List {
	*l = List{}
	return l
}

// Len returns the number of elements.
func (l *List) Len() int { return l.length }

// Front returns the first element, or nil.
func (l *List) Front() *Element { return l.front }

// Back returns the last element, or nil.
func (l *List) Back() *Element { return l.back }

// join makes neighbours of two elements. Nil stands for an end of the list.
func (l *List) join(first, second *Element) {
	if first == nil {
		l.front = second
	} else {
		first.next = second
	}
	if second == nil {
		l.back = first
	} else {
		second.prev = first
	}
}

func (l *List) insert(v any, prev, next *Element) *Element {
	e := &Element{owner: l, Value: v}
	l.join(prev, e)
	l.join(e, next)
	l.length++
	return e
}

func (l *List) move(e, prev, next *Element) {
	if e.owner == l && e != prev && e != next {
		l.join(e.prev, e.next)
		l.join(prev, e)
		l.join(e, next)
	}
}

// PushFront adds v at the front.
func (l *List) PushFront(v any) *Element { return l.insert(v, nil, l.front) }

// PushBack adds v at the back.
func (l *List) PushBack(v any) *Element { return l.insert(v, l.back, nil) }

// InsertBefore adds v before mark.
func (l *List) InsertBefore(v any, mark *Element) *Element {
	if mark.owner != l {
		return nil
	}
	return l.insert(v, mark.prev, mark)
}

// InsertAfter adds v after mark.
func (l *List) InsertAfter(v any, mark *Element) *Element {
	if mark.owner != l {
		return nil
	}
	return l.insert(v, mark, mark.next)
}

// Remove takes e out, and returns its value.
func (l *List) Remove(e *Element) any {
	if e.owner == l {
		l.join(e.prev, e.next)
		e.prev, e.next, e.owner = nil, nil, nil
		l.length--
	}
	return e.Value
}

// MoveToFront makes e the first element.
func (l *List) MoveToFront(e *Element) { l.move(e, nil, l.front) }

// MoveToBack makes e the last element.
func (l *List) MoveToBack(e *Element) { l.move(e, l.back, nil) }

// MoveBefore puts e before mark.
func (l *List) MoveBefore(e, mark *Element) {
	if mark.owner == l {
		l.move(e, mark.prev, mark)
	}
}

// MoveAfter puts e after mark.
func (l *List) MoveAfter(e, mark *Element) {
	if mark.owner == l {
		l.move(e, mark, mark.next)
	}
}

// PushBackList adds the values of other, which may be l, at the back.
func (l *List) PushBackList(other *List) {
	e := other.front
	for range other.length {
		l.PushBack(e.Value)
		e = e.next
	}
}

// PushFrontList adds the values of other, which may be l, at the front.
func (l *List) PushFrontList(other *List) {
	e := other.back
	for range other.length {
		l.PushFront(e.Value)
		e = e.prev
	}
}
