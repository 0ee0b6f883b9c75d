// Package heap keeps a collection in the order of a binary heap, with its least element at index 0.
package heap

import "sort"

// Interface is a collection that can be a heap. Its Push and Pop are for this package to call.
type Interface interface {
	sort.Interface
	// Push adds x at the end.
	Push(x any)
	// Pop removes the last element and returns it.
	Pop() any
}

// Init puts h in heap order, in linear time.
func Init(h Interface) {
	size := h.Len()
	for parent := size/2 - 1; parent >= 0; parent-- {
		sink(h, parent, size)
	}
}

// Push adds x to the heap.
func Push(h Interface, x any) {
	h.Push(x)
	rise(h, h.Len()-1)
}

// Pop removes the least element and returns it.
func Pop(h Interface) any {
	last := h.Len() - 1
	h.Swap(0, last)
	sink(h, 0, last)
	return h.Pop()
}

// Remove removes element i and returns it.
func Remove(h Interface, i int) any {
	if last := h.Len() - 1; i != last {
		h.Swap(i, last)
		settle(h, i, last)
	}
	return h.Pop()
}

// Fix restores the order after element i has changed.
func Fix(h Interface, i int) { settle(h, i, h.Len()) }

func settle(h Interface, node, size int) {
	if sink(h, node, size) == node {
		rise(h, node)
	}
}

func rise(h Interface, node int) {
	for ; node > 0 && h.Less(node, (node-1)/2); node = (node - 1) / 2 {
		h.Swap((node-1)/2, node)
	}
}

// sink moves an element down among the first size, and returns where it stops.
func sink(h Interface, node, size int) int {
	for child := 2*node + 1; 0 < child && child < size; node, child = child, 2*child+1 {
		if child+1 < size && h.Less(child+1, child) {
			child++
		}
		if !h.Less(child, node) {
			break
		}
		h.Swap(node, child)
	}
	return node
}
