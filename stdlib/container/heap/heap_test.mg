package heap_test

import (
	"container/heap"
	"container/list"
	"container/ring"
	"fmt"
	"slices"
	"sort"
	"strings"
	"testing"
)

// expect compares the printed form of some results.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSuffix(fmt.Sprintln(got...), "\n"); text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

type numbers struct{ sort.IntSlice }

func (h *numbers) Push(x any) { h.IntSlice = append(h.IntSlice, x.(int)) }

func (h *numbers) Pop() (last any) {
	last, h.IntSlice = h.IntSlice[h.Len()-1], h.IntSlice[:h.Len()-1]
	return last
}

func TestHeap(t *testing.T) {
	h := &numbers{[]int{5, 9, 2, 7, 4, 8}}
	heap.Init(h)
	heap.Push(h, 3)
	h.IntSlice[0] = 6
	heap.Fix(h, 0)
	expect(t, "4", heap.Remove(h, slices.Index(h.IntSlice, 4)))
	expect(t, "3 5 6 7", heap.Pop(h), heap.Pop(h), heap.Pop(h), heap.Pop(h))
}

func TestList(t *testing.T) {
	var l list.List
	b := l.PushBack("b")
	a, c := l.InsertBefore("a", b), l.InsertAfter("c", b)
	l.MoveToFront(c)
	l.MoveAfter(a, b)
	l.MoveBefore(a, a)
	l.Remove(list.New().PushBack("stranger"))
	l.PushFrontList(&l)
	l.Remove(b)
	var forwards, backwards string
	for e, f := l.Front(), l.Back(); e != nil; e, f = e.Next(), f.Prev() {
		forwards, backwards = forwards+e.Value.(string), backwards+f.Value.(string)
	}
	expect(t, "cbaca acabc 5", forwards, backwards, l.Len())
}

func TestRing(t *testing.T) {
	r := ring.New(5)
	for i := range 5 {
		r.Move(i).Value = i
	}
	cut := r.Unlink(2)
	expect(t, "3 2 1 4 3", r.Len(), cut.Len(), cut.Value, r.Prev().Value, r.Move(-2).Value)
}
