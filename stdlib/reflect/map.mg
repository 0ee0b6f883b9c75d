package reflect

import (
	"internal/abi"
	"unsafe"
)

// MakeMap returns a new map of type typ.
func MakeMap(typ Type) Value { return MakeMapWithSize(typ, 0) }

// MakeMapWithSize returns a new map of type typ, with room for about n entries.
func MakeMapWithSize(typ Type, n int) Value {
	if typ.Kind() != Map {
		panic("reflect.MakeMapWithSize of non-map type")
	}
	t := typ.descriptor()
	return fromWord(t, newMap(t.Map().Slots, n), 0)
}

// MapIndex returns key's element in the map v, or the zero Value if there is none.
func (v Value) MapIndex(key Value) Value {
	t := v.as(Map, "MapIndex").Map()
	key = key.assignedTo(t.Key, "reflect.Value.MapIndex")
	elem := lookupAny(v.word(), t.Slots, key.address())
	if elem == nil {
		return Value{}
	}
	return copyOf(t.Elem, elem, v.restriction()|key.restriction())
}

// SetMapIndex sets key's element in the map v, or deletes key if elem is the zero Value.
func (v Value) SetMapIndex(key, elem Value) {
	const context = "reflect.Value.SetMapIndex"
	t := v.as(Map, "SetMapIndex").Map()
	v.requireExported("SetMapIndex")
	key.requireExported("SetMapIndex")
	key = key.assignedTo(t.Key, context)
	if !elem.IsValid() {
		deleteAny(v.word(), t.Slots, key.address())
		return
	}
	elem.requireExported("SetMapIndex")
	elem.assignedTo(t.Elem, context).storeAt(assignAny(v.word(), t.Slots, key.address()))
}

// MapKeys returns the keys of the map v, in no particular order.
func (v Value) MapKeys() []Value {
	v.as(Map, "MapKeys")
	keys := make([]Value, 0, v.Len())
	for it := v.MapRange(); it.Next(); {
		keys = append(keys, it.Key())
	}
	return keys
}

// MapIter ranges over a map.
type MapIter struct {
	m         Value
	key, elem unsafe.Pointer // Nil before the first entry and after the last.
	started   bool
	state     abi.MapIterator
}

// MapRange returns an iterator over the map v, which stands before the first entry.
func (v Value) MapRange() *MapIter {
	v.as(Map, "MapRange")
	return &MapIter{m: v}
}

// Reset starts again with the map v, or with none if v is the zero Value.
func (iter *MapIter) Reset(v Value) {
	v.require(v.Kind() == Map || !v.IsValid(), "MapIter.Reset")
	*iter = MapIter{m: v}
}

// Next moves to the next entry, and reports whether there is one.
func (iter *MapIter) Next() bool {
	switch {
	case !iter.m.IsValid():
		panic("MapIter.Next called on an iterator that does not have an associated map Value")
	case !iter.started:
		iter.started = true
		iterateAny(iter.m.word(), &iter.state)
	case iter.key == nil:
		panic("MapIter.Next called on exhausted iterator")
	}
	iter.key, iter.elem = nextAny(&iter.state, iter.m.typ.Map().Slots)
	return iter.key != nil
}

// entry returns the key and the element where they lie in the map.
func (iter *MapIter) entry(method string) (key, elem Value) {
	if !iter.started {
		panic(method + " called before Next")
	}
	if iter.key == nil {
		panic(method + " called on exhausted iterator")
	}
	t, flags := iter.m.typ.Map(), iter.m.restriction()|abi.Addressable
	return valueAt(t.Key, iter.key, flags), valueAt(t.Elem, iter.elem, flags)
}

// Key returns the key of the current entry.
func (iter *MapIter) Key() Value {
	key, _ := iter.entry("MapIter.Key")
	return key.detached()
}

// Value returns the element of the current entry.
func (iter *MapIter) Value() Value {
	_, elem := iter.entry("MapIter.Value")
	return elem.detached()
}

// SetIterKey is v.Set(iter.Key()), without an allocation.
func (v Value) SetIterKey(iter *MapIter) {
	key, _ := iter.entry("reflect: Value.SetIterKey")
	v.requireSettable("SetIterKey")
	v.Set(key)
}

// SetIterValue is v.Set(iter.Value()), without an allocation.
func (v Value) SetIterValue(iter *MapIter) {
	_, elem := iter.entry("reflect: Value.SetIterValue")
	v.requireSettable("SetIterValue")
	v.Set(elem)
}
