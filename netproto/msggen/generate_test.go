package msggen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	goparser "go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// files takes names and texts in turn.
func files(pairs ...string) (sources []Source) {
	for pair := range slices.Chunk(pairs, 2) {
		sources = append(sources, Source{pair[0], []byte(pair[1])})
	}
	return sources
}

func fixtures(t testing.TB) (sources []Source) {
	paths, _ := filepath.Glob("testdata/*/*.msg")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, Source{path, text})
	}
	return sources
}

func generate(t *testing.T, sources []Source) []byte {
	t.Helper()
	code, err := Generate("sample", sources...)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func typeCheck(t *testing.T, imports types.Importer, code []byte) *types.Package {
	t.Helper()
	set := token.NewFileSet()
	file, err := goparser.ParseFile(set, "generated.go", code, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: imports}).Check("sample", set, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func numbered(n int, pattern string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, pattern, i, i+1, strings.Repeat(" ", i))
	}
	return text.String()
}

func TestBadDefinitionsNameTheFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"# nothing", "1: the file defines nothing"},
		{"65536", "1: the message ID"},
		{"-1", "1: the message ID"},
		{"1\n\n2", "3: a message ID must be the file's first line"},
		{"int", "1: expected type:Name"},
		{"repeat:int", "1: expected type:Name"},
		{"1\r\n\r\ninteger:A", `3: unknown type "integer"`},
		{"Int:A", `1: unknown type "Int"; did you mean "int"?`},
		{"int:2A", `1: "2A" is not a name`},
		{"int:_", `1: "_" is not a name`},
		{"int:A B", `1: "A B" is not a name`},
		{"int:" + strings.Repeat("A", 101), "1: a name is over the limit"},
		{"int:A\nbool:a", "2: field A is already defined on line 1"},
		{"bool:A\nif:A\n int:B\nelse:\n int:C", "4: else takes no colon"},
		{"int:ID", "1: field ID would clash"},
		{"int:string", "1: field String would clash"},
		{"bool:A:1", `1: unexpected ":1"`},
		{"int:A:5", "1: expected a range"},
		{"int:A:5..1", "1: the range 5..1 runs backwards"},
		{"byte:A:0..256", "1: the range 0..256 does not fit"},
		{"uint:A:-1..1", "1: the range -1..1 does not fit"},
		{"varint:A:0", "1: expected a range, or the bits in a group"},
		{"float:A:0..1", "1: a quantised float needs a range and a step"},
		{"float:A:0..NaN:1", `1: "NaN" is not a number`},
		{"float:A:1..1:1", "1: the range 1..1 is empty"},
		{"float:A:0..1:0", "1: the step 0 must be above 0"},
		{"float:A:0..1e6:0.001", "1: the step 0.001 is finer than the type can hold"},
		{"string:A:8", "1: a string takes a bound"},
		{"repeat:int:A", "1: a repeat needs a count"},
		{"repeat:int:A:<=0", "1: expected a count"},
		{"repeat:int:A:<=9:3..3", "1: a repeat's items must take at least one bit"},
		{"if:A\n int:B", `1: M has no field "A"`},
		{"if:A\n int:B\nbool:A", "1: A must come before"},
		{"bool:A\nif:A\n bool:B\nif:B\n int:C", "4: B must come before"},
		{"bool:A\nif:A\nint:B", `2: "if:A" needs fields indented beneath it`},
		{"bool:A\nif:A", `2: "if:A" needs fields`},
		{"int:A\nif:A\n int:B", "2: A is not a bool"},
		{"bool:A\nif:A<true\n int:B", "2: < takes one number"},
		{"byte:A:0..3\nif:A==4\n int:B", `2: cannot compare A: "4" is not a whole number in 0..3`},
		{"float:A\nif:A==4\n int:B", "2: cannot compare A: only a bool, an integer or an enum"},
		{"E:A\nif:A==Y\n int:B\n enum:E\n X", `2: cannot compare A: enum E has no value "Y"`},
		{"bool:A\nif:\n int:B", "2: a condition reads"},
		{"int:A\nelse\n int:B", "2: else must stand level with an if"},
		{"int:A\n  int:B", "2: indented too far"},
		{"P:A\n message:P\n  int:B", "3: indented too far"},
		{"bool:A\nif:A\n\tint:B\n    int:C", "4: the indentation matches no line above"},
		{"int:A\nmessage:P\nint:B", `2: "message:P" must be indented`},
		{"1\n enum:E", "2: enum E has no values"},
		{"1\n enum:E\n A=1", "3: enum E takes one name a line"},
		{"1\n enum:E\n A\n A", "4: the Go name EA is already taken by M.msg:3"},
		{"1\n message:P\n message:P", "3: the Go name MP is already taken by M.msg:2"},
		{"1\n message:NewM", "2: the Go name NewM is already taken by M.msg:1"},
		{"1\n message:Decoder", "2: the Go name Decoder is already taken by the generated package"},
		{"P:A\n message:X\n  message:P\n message:Y\n  message:P", "1: type P is ambiguous"},
		{"repeat:M:A:<=2", "1: M would contain itself"},
		{"P:A\n message:P\n Q:B\n message:Q\n P:C", "5: P would contain itself"},
		{"repeat:long:A:<=67108864", "1: the longest encoding is over the limit"},
		{"repeat:repeat:repeat:long:A:67108864:67108864:67108864", "1: the longest encoding is over the limit"},
		{"bytes:A:1048576\nbool:B", "1: M: the Go struct is over the limit"},
		{strings.Repeat("repeat:", 33) + "int:A", "1: repeats nest over the limit"},
		{numbered(4097, " message:P%[1]d\n"), "4097: the package is over the limit"},
		{numbered(1025, "bool:A%[1]d\n"), "1025: the message is over the limit of 1024 fields"},
		{"1\n enum:E\n" + numbered(1025, " A%[1]d\n"), "1027: enum E is over the limit"},
		{"1\n" + numbered(40, " %[3]smessage:P%[1]d\n"), "34: indented over the limit"},
		{numbered(40, " message:P%[1]d\n P%[2]d:A\n") + " message:P40", "64: messages nest over the limit"},
		{" message:P0\n" + numbered(40, " message:P%[2]d\n P%[1]d:A\n"), "65: messages nest over the limit"},
		{" message:P0\n" + numbered(30, " message:P%[2]d\n P%[1]d:A\n P%[1]d:B\n"), "62: P21: the Go struct is over the limit"},
		{strings.Repeat("\n", MaxSourceBytes+1), "1: the file is over the limit"},
	} {
		code, err := Generate("p", files("M.msg", c.text)...)
		if code != nil || err == nil || !strings.HasPrefix(err.Error(), "M.msg:"+c.want) {
			t.Errorf("%.60q:\n got %v\nwant M.msg:%s", c.text, err, c.want)
		}
	}
}

func TestBadPackagesAreRefused(t *testing.T) {
	for want, sources := range map[string][]Source{
		"B.msg:2: ID 7 is already taken by A at A.msg:1":    files("A.msg", "7", "B.msg", "\n7"),
		"y/A.msg:1: the Go name A is already taken by x/A.": files("x/A.msg", "1", "y/A.msg", "2"),
		"my-ping.msg:1: the file's name is the message's":   files("my-ping.msg", "1"),
		"no definitions": nil,
	} {
		if _, err := Generate("p", sources...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Generate("func", files("A.msg", "1")...); err == nil {
		t.Error("a keyword was accepted as the package's name")
	}
}

func TestTheSamplePackageIsCurrentAndFormatted(t *testing.T) {
	code := generate(t, fixtures(t))
	if committed, _ := os.ReadFile("internal/sample/messages.gen.go"); !bytes.Equal(code, committed) {
		t.Error("internal/sample is stale: run make generate")
	}
	if formatted, _ := format.Source(code); !bytes.Equal(code, formatted) {
		t.Error("gofmt would change the output")
	}
	for _, comment := range []string{"// Snapshot is one tick of a match.\ntype Snapshot", "// defends\n\tTeamBlue", "// a full turn is 4096\n\tAim"} {
		if !bytes.Contains(code, []byte(comment)) {
			t.Errorf("the output lacks %q", comment)
		}
	}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	want := generate(t, fixtures(t))
	for name, retype := range map[string]*strings.Replacer{
		"CRLF":            strings.NewReplacer("\n", "\r\n"),
		"CR":              strings.NewReplacer("\n", "\r"),
		"trailing blanks": strings.NewReplacer("\n", " \t\n"),
		"tabs":            strings.NewReplacer("\n     ", "\n\t", "\n    ", "\n\t\t", "\n  ", "\n\t"),
		"spaced colons":   strings.NewReplacer(":", " : "),
	} {
		sources := fixtures(t)
		slices.Reverse(sources)
		for i := range sources {
			if name != "tabs" || !strings.HasSuffix(sources[i].Path, "Snapshot.msg") {
				sources[i].Text = []byte("\ufeff" + retype.Replace(string(sources[i].Text)))
			}
		}
		if !bytes.Equal(generate(t, sources), want) {
			t.Errorf("%s changed the output", name)
		}
	}
}

func TestSchemaHashFollowsMeaningAlone(t *testing.T) {
	const base = "1\nint:A:0..6\nint:B:0..6\nrepeat:E:C:<=3\nif:A==1\n bool:D\nbool:F\n enum:E\n X\n Y\n"
	hash := func(text string) [8]byte {
		s, err := compile(files("M.msg", text))
		if err != nil {
			t.Fatal(err)
		}
		return s.hash()
	}
	if hash(base) != hash("# note\n"+strings.NewReplacer("\n ", "\n\n\t", "\n", " // note\n", "==", " == ").Replace(base)) {
		t.Error("comments or layout changed the hash")
	}
	for _, edit := range [][]string{
		{"1\nint", "2\nint"}, {"A:0..6\nint:B", "B:0..6\nint:A"}, {"B:0..6", "B:0..7"}, {"<=3", "3"}, {"<=3", "<=2"},
		{"==1", "==2"}, {"\nbool:F", "\n bool:F"}, {"X\n Y", "Y\n X"}, {"int:B", "short:B"},
	} {
		if hash(base) == hash(strings.Replace(base, edit[0], edit[1], 1)) {
			t.Errorf("%q to %q left the hash alone", edit[0], edit[1])
		}
	}
}

func TestEachMessageSeesItsOwnTypeOfASharedName(t *testing.T) {
	pkg := typeCheck(t, importer.Default(), generate(t, files(
		"A.msg", "P:Own\nQ:Borrowed\n message:P\n int:X",
		"B.msg", "P:Own\n message:P\n bool:Y\n  message:Q",
	)))
	for name, want := range map[string]string{"A": "struct{Own sample.AP; Borrowed sample.Q}", "B": "struct{Own sample.BP}"} {
		if got := pkg.Scope().Lookup(name).Type().Underlying().String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestEveryNameThatSupportExportsIsReserved(t *testing.T) {
	names := typeCheck(t, importer.Default(), generate(t, files("M.msg", " enum:E\n A"))).Scope().Names()
	names = slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
	if want := slices.Sorted(slices.Values(append(supportNames(), "E", "EA"))); !slices.Equal(names, want) {
		t.Errorf("exported %v, reserved %v", names, want)
	}
}

func TestTheManualsExampleCompiles(t *testing.T) {
	manual, err := os.ReadFile("../../docs/messages.md")
	if err != nil {
		t.Fatal(err)
	}
	typeCheck(t, importer.Default(), generate(t, files("Snapshot.msg", strings.Split(string(manual), "```")[3])))
}

// FuzzGenerate demands a placed error or Go that compiles.
func FuzzGenerate(f *testing.F) {
	for _, source := range fixtures(f) {
		f.Add(string(source.Text))
	}
	f.Add("# +build ignore\n# */ \x00 \xff \ufeff %d\n1\nint:func # go:generate x\nfloat:f:-0..1e-3:1e-5\nint:c:0..0\nint:d:1..1")
	f.Add(" message:ϒ\n int:ϒ\n")
	imports, placed := importer.Default(), regexp.MustCompile(`^[MZ]\.msg:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		code, err := Generate("p", files("M.msg", text, "Z.msg", " enum:Team\n Red\n Blue\n message:Input\n bool:Fire")...)
		switch {
		case err == nil:
			typeCheck(t, imports, code)
		case !placed.MatchString(err.Error()):
			t.Errorf("the error has no place: %v", err)
		}
	})
}
