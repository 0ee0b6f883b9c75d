package template_test

import (
	"errors"
	"html/template"
	"strings"
	"testing"
)

// In a template, @ stands for {{.}}.
func render(text string, data any) (string, error) {
	var out strings.Builder
	err := template.Must(template.New("t").Parse(strings.ReplaceAll(text, "@", "{{.}}"))).Execute(&out, data)
	return out.String(), err
}

func TestEachPlaceHasItsEscaping(t *testing.T) {
	const hostile = `</b> "a'`
	for _, c := range []struct {
		text string
		data any
		want string
	}{
		{`<p>@ < <!-- @ --></p>`, hostile, `<p>&lt;/b&gt; &#34;a&#39; &lt; </p>`},
		{`@<a id=@>`, nil, `<a id=ZgotmplZ>`},
		{`<a id=@>`, "a b=c", `<a id=a&#32;b&#61;c>`},
		{`@<title>@</title><a id="@">`, template.HTML("<i>&amp;</i>"), `<i>&amp;</i><title>&lt;i&gt;&amp;&lt;/i&gt;</title><a id="&amp;">`},
		{`<a href="@" data-url=" @@">`, "JavaScript:x", `<a href="#ZgotmplZ" data-url=" #ZgotmplZ#ZgotmplZ">`},
		{`<a href="@?q=@">`, "/a b&c", `<a href="/a%20b&amp;c?q=%2fa%20b%26c">`},
		{`<a href="@">`, template.URL("tel:1"), `<a href="tel:1">`},
		{`<a href="?{{. | urlquery}}">{{. | html}}`, "a <", `<a href="?a&#43;%3C">a &lt;`},
		{`<img srcset="@">`, "a.png 1x, data:b 2x", `<img srcset="a.png 1x,#ZgotmplZ">`},
		{`<meta content="0; url=@">`, "javascript:x", `<meta content="0; url=#ZgotmplZ">`},
		{`<a @="x">`, "onclick", `<a ZgotmplZ="x">`},
		{`<a onclick="f(@, &quot;@&quot;)">`, `"`, `<a onclick="f(&#34;\&#34;&#34;, &quot;\u0022&quot;)">`},
		{`<script>f(@, '@')</script>@`, "</b>", `<script>f("\u003c/b\u003e", '\u003c\/b\u003e')</script>&lt;/b&gt;`},
		{`<script>a / @ / 2; /'@/ /* c */</script>`, 1.5, `<script>a /  1.5  / 2; /'1\.5/  </script>`},
		{"<script>`@${ {a: @} }@`</script>", "$", "<script>`\\u0024${ {a: \"$\"} }\\u0024`</script>"},
		{`<script>"</script>"; @</script>`, []int{1}, `<script>"\x3C/script>"; [1]</script>`},
		{`<script type="text/html">@</script>`, "<", `<script type="text/html">&lt;</script>`},
		{`<p style="color: @">`, "red; x", `<p style="color: ZgotmplZ">`},
		{`<style>a { b: url(@); c: "@" }</style>`, `)"`, `<style>a { b: url(%29%22); c: "\29\22 " }</style>`},
		{`{{define "x"}}@{{end}}<a href="?{{template "x" .}}">{{template "x" .}}`, "<", `<a href="?%3c">&lt;`},
	} {
		if got, err := render(c.text, c.data); got != c.want || err != nil {
			t.Errorf("%s gave %s, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestUnsafeTemplatesAreErrors(t *testing.T) {
	for text, want := range map[string]template.ErrorCode{
		`<a href="@`:             template.ErrEndContext,
		`<script>@`:              template.ErrEndContext,
		`<a id=a"@>`:             template.ErrBadHTML,
		`<script>"\@"</script>`:  template.ErrPartialEscape,
		`<script>/[@]/</script>`: template.ErrPartialCharset,
	} {
		_, err := render(text, "x")
		if fault, ok := errors.AsType[*template.Error](err); !ok || fault.ErrorCode != want {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
