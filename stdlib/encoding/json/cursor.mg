package json

// A cursor reads JSON that is known to be valid.
type cursor struct {
	data []byte
	at   int
}

// peek moves to the next token and returns its first byte.
func (c *cursor) peek() byte {
	for isSpace(c.data[c.at]) {
		c.at++
	}
	return c.data[c.at]
}

// nextItem moves past the bracket or comma before an array's element or an object's member. If
// there is none left, it moves past the closing bracket and returns false.
func (c *cursor) nextItem() bool {
	b := c.peek()
	c.at++
	if b == '[' || b == '{' {
		if b = c.peek(); b == ']' || b == '}' {
			c.at++
		}
	}
	return b != ']' && b != '}'
}

// key reads a member's name, with its quotes, and the colon after it.
func (c *cursor) key() []byte {
	c.peek()
	name := c.token()
	c.peek()
	c.at++
	return name
}

// token reads a string, a number, a word or a punctuation mark, which starts at the cursor.
func (c *cursor) token() []byte {
	data, start := c.data, c.at
	end := start + 1
	switch data[start] {
	case '[', ']', '{', '}', ',', ':':
	case '"':
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(data) && data[end] > ' ' && data[end] != ',' && data[end] != ']' && data[end] != '}' {
			end++
		}
	}
	c.at = end
	return data[start:end]
}

// skip reads a whole value.
func (c *cursor) skip() []byte {
	c.peek()
	for start, depth := c.at, 0; ; {
		switch c.peek() {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if c.token(); depth == 0 {
			return c.data[start:c.at:c.at]
		}
	}
}
