// Package path works on slash-separated paths, such as those in URLs, as text alone.
package path

// Clean returns the shortest path that means the same: with no repeated or final slash, no "."
// element, and no ".." that can be cancelled. The empty path becomes ".".
func Clean(path string) string {
	if isClean(path) {
		return path
	}
	out := make([]byte, 0, len(path))
	if IsAbs(path) {
		out = append(out, '/')
	}
	root, floor := len(out), len(out) // A ".." can remove nothing before floor.
	for element, rest := "", path; rest != ""; {
		switch element, rest = cutElement(rest); {
		case element == "" || element == ".":
		case element == ".." && len(out) > floor:
			end := len(out) - 1
			for end > floor && out[end] != '/' {
				end--
			}
			out = out[:end]
		case element != ".." || root == 0:
			if len(out) > root {
				out = append(out, '/')
			}
			if out = append(out, element...); element == ".." {
				floor = len(out)
			}
		}
	}
	if len(out) == 0 {
		return "."
	}
	return string(out)
}

// isClean recognises the usual paths, which Clean can return without a copy.
func isClean(path string) bool {
	if path == "" || path[len(path)-1] == '/' {
		return path == "/"
	}
	if path[0] == '/' {
		path = path[1:]
	}
	for element := ""; path != ""; {
		if element, path = cutElement(path); element == "" || element == "." || element == ".." {
			return false
		}
	}
	return true
}

func cutElement(path string) (element, rest string) {
	for i := range len(path) {
		if path[i] == '/' {
			return path[:i], path[i+1:]
		}
	}
	return path, ""
}

// Split divides path just after its last slash.
func Split(path string) (dir, file string) {
	i := len(path)
	for i > 0 && path[i-1] != '/' {
		i--
	}
	return path[:i], path[i:]
}

// Join puts slashes between the elements that are not empty, and cleans the result. With no such
// element it returns "".
func Join(elem ...string) string {
	joined := make([]byte, 0, 128)
	for _, e := range elem {
		if len(joined) > 0 && e != "" {
			joined = append(joined, '/')
		}
		joined = append(joined, e...)
	}
	if len(joined) == 0 {
		return ""
	}
	return Clean(string(joined))
}

// Ext returns the last element from its last dot on, or "" if it has no dot.
func Ext(path string) string {
	_, file := Split(path)
	for i := len(file) - 1; i >= 0; i-- {
		if file[i] == '.' {
			return file[i:]
		}
	}
	return ""
}

// Base returns the last element, ignoring slashes at the end. It gives "." for "", and "/" for the root.
func Base(path string) string {
	for len(path) > 1 && path[len(path)-1] == '/' {
		path = path[:len(path)-1]
	}
	switch path {
	case "":
		return "."
	case "/":
		return path
	}
	_, file := Split(path)
	return file
}

// Dir returns all but the last element, cleaned.
func Dir(path string) string {
	dir, _ := Split(path)
	if len(dir) > 1 {
		dir = dir[:len(dir)-1]
	}
	return Clean(dir)
}

// IsAbs reports whether path starts at the root.
func IsAbs(path string) bool { return path != "" && path[0] == '/' }
