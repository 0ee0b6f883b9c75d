"""Statements that leave an object with one unusual reference, or with none, for the collector to judge."""

from expressions import Expressions
from go_types import INT, STRING, Type


def disguised_pointer(make: Expressions, t: Type) -> str:
    """A pointer to a new variable of the type, made in one of the ways that the documentation of unsafe allows."""
    first, second, name = make.value(t, 1), make.value(t, 0), t.name
    one, two = f"new({first})", f"&[2]{name}{{{first}, {second}}}"
    size = f"unsafe.Sizeof(*new({name}))"
    offset = f"uintptr({make.value(INT, 0)}&1)*{size}"
    header = "(*reflect.SliceHeader)(unsafe.Pointer(&{}))".format
    view = f"var to []{name}; h := {header('to')}"
    last = "h.Cap = 2; h.Len = 2; return unsafe.Pointer(&to[1])"
    ways = [
        f"return unsafe.Pointer(uintptr(unsafe.Pointer({two})) + {offset})",
        f"p := unsafe.Pointer({two}); return unsafe.Pointer({offset} + uintptr(p))",
        f"p := unsafe.Add(unsafe.Pointer({two}), {size}); pause(); return unsafe.Add(p, -int({offset}))",
        f"return unsafe.Pointer(unsafe.SliceData(unsafe.Slice(&({two})[0], 2)[1:]))",
        f"return unsafe.Pointer(reflect.ValueOf({one}).Pointer())",
        f"return unsafe.Pointer(reflect.ValueOf({two}).Elem().Index(1).UnsafeAddr())",
        f"{view}; h.Data = uintptr(unsafe.Pointer({two})); pause(); {last}",
        f"from := ({two})[:]; {view}; h.Data = {header('from')}.Data; {last}",
        f"from := ({two})[:]; return unsafe.Pointer({header('from')}.Data)",
    ]
    function = f"func() unsafe.Pointer {{ {make.rng.choice(ways)} }}"
    return f"(*{name})({f'opaque({function})' if make.chance(0.5) else function}())"


def disguised_string(make: Expressions) -> str:
    """A string that shares the bytes of a new slice."""
    ways = [
        "return *(*string)(unsafe.Pointer(&b))",
        "return unsafe.String(unsafe.SliceData(b), len(b))",
        "h := (*reflect.StringHeader)(unsafe.Pointer(&s)); "
        "h.Data = uintptr(unsafe.Pointer(&b[0])); h.Len = len(b); return",
    ]
    return f'func() (s string) {{ b := []byte({make.value(STRING, 1)} + "."); {make.rng.choice(ways)} }}()'


def lent_address(make: Expressions) -> str:
    """A call that is given the only reference to a variable as a uintptr, as a system call is."""
    first, second = (f"uintptr(unsafe.Pointer(new({make.value(INT, 1)})))" for _ in range(2))
    return make.rng.choice(["", "defer "]) + make.rng.choice([f"borrow({first})", f"borrow({first}, {second})"])


def journey(make: Expressions, name: str) -> str:
    """A statement that passes the *mortal of that name through temporaries, which must not keep it afterwards."""
    ways = [
        "for _, m := range []*mortal{{{0}, {0}}} {{ m.use() }}",
        "useAll({0}, {0})",
        "luggage{{owner: {0}}}.use()",
        "{0} = opaque(luggage{{owner: {0}}}).owner",
        "{0} = opaque[any]({0}).(*mortal)",
        "{0} = opaque(&[3]*mortal{{1: {0}}})[1]",
        "{0} = map[int]*mortal{{1: {0}}}[1]",
        "{{ c := make(chan *mortal, 1); c <- {0}; {0} = <-c }}",
        "{{ c := make(chan *mortal, 1); c <- {0}; select {{ case m := <-c: m.use(); case c <- {0}: }} }}",
        "for _, m := range pairs({0}, {0}) {{ m.use() }}",
        "func() {{ defer {0}.use() }}()",
        "try({0}.use)",
        "try(func() {{ {0}.use(); panic({0}) }})",
    ]
    return make.rng.choice(ways).format(name)
