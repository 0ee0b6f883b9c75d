"""Prints a valid program in which each construct is very long."""

N = 20_000


def each(pattern: str, separator: str = "\n", count: int = N) -> str:
    return separator.join(pattern.format(i=i, next=i + 1) for i in range(count))


print("package p")
print("const text =", each('"' + "x" * 100 + '"', " + "))
print("var _ = [len(text)]int{len(text) - 1: 0}")
print(each("var v{i} = f{i}()\nfunc f{i}() int {{ return v{next} }}"), f"\nvar v{N} int")
print(each("type t{i} struct{{ next t{next} }}"), f"\ntype t{N} int")
print("type wide struct {", each("f{i} int"), "}")
print("var _ = wide{", each("f{i}: {i}", ", "), "}")
print(each("func (wide) m{i}() {{}}"))
print("var _ interface {", each("m{i}()"), "} = wide{}")
print("var _ = map[int]int{", each("{i}: 0", ", "), "}")
print("func locals(n int) {", each("x{i} := n; n = x{i}"), "}")
print("func cases(n int) { switch n {", each("case {i}:"), "} }")
print("func chain(n int) {", each("if n == {i} {{}}", " else ", N // 4), "}")
print("func jumps() {", each("goto l{i}; l{i}: ;"), "}")
