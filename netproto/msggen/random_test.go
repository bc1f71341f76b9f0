package msggen

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// TestRandomDefinitionsRoundTrip invents definitions and values, and works out their bytes one bit at a time from
// the manual's rules. It then builds the generated code in an empty module, and has testdata/driver.go.txt check it.
// Set MSGGEN_SEED to try others.
func TestRandomDefinitionsRoundTrip(t *testing.T) {
	seed, _ := strconv.ParseUint(os.Getenv("MSGGEN_SEED"), 10, 64)
	t.Log("seed", seed)
	in := inventor{Rand: rand.New(rand.NewPCG(seed, 1))}
	var sources []Source
	var cases strings.Builder
	for id := range 64 {
		name := fmt.Sprint("M", id)
		in.sparse = id >= 40
		text, message := in.message(name, "", 2)
		if in.sparse {
			sources = append(sources, Source{"Item" + name + ".msg", []byte(text)})
			text, message = in.listOf(name, message)
		}
		sources = append(sources, Source{name + ".msg", fmt.Appendf(nil, "%d\n%s", id*9, text)})
		for range 8 {
			var wire bitString
			literal, _ := message.sample(&wire)
			fmt.Fprintf(&cases, "{&%s, %d, %q, %sMaxBytes},\n", literal, wire.length, wire.bytes, name)
		}
	}
	code, err := Generate("main", sources...)
	if err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(string(code), "ahead := &items[0]"); n < 6 {
		t.Errorf("only %d repeats were generated as sparse", n)
	}
	driver, err := os.ReadFile("testdata/driver.go.txt")
	if err != nil {
		t.Fatal(err)
	}
	program := string(driver) + "\nvar cases = []testCase{\n" + cases.String() + "}\n"
	goInEmptyModule(t, code, program, "vet", ".")
	if out := goInEmptyModule(t, code, program, "run", "-gcflags=-N -l", "."); out != "512 cases\n" {
		t.Error(out)
	}
}

func TestOverlappingConditionsInAListPassGoVet(t *testing.T) {
	code, err := Generate("main", files("List.msg", `repeat:Item:Items:<=9
		message:Item
		byte:Kind:0..4
		if:Kind!=0
			bool:Flag
			if:Kind!=1
				float:A
			if:Kind!=2
				float:B
			if:Kind>4
				float:C
			if:Flag
				float:D
			if:Flag
				float:E`)...)
	if err != nil || !strings.Contains(string(code), "ahead := &items[0]") {
		t.Fatalf("the list was not generated as sparse: %v", err)
	}
	goInEmptyModule(t, code, "package main\n\nfunc main() {}\n", "vet", ".")
}

// goInEmptyModule runs the go command on generated code and a program that uses it, and returns what it prints.
func goInEmptyModule(t *testing.T, code []byte, program string, args ...string) string {
	t.Helper()
	run := exec.CommandContext(t.Context(), "go", args...)
	run.Dir = t.TempDir()
	for name, text := range map[string]string{"go.mod": "module empty\n", "messages.go": string(code), "main.go": program} {
		if err := os.WriteFile(filepath.Join(run.Dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	out, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

type bitString struct {
	bytes  []byte
	length int
}

func (b *bitString) put(value uint64, width int) {
	for i := range width {
		if b.length%8 == 0 {
			b.bytes = append(b.bytes, 0)
		}
		b.bytes[b.length/8] |= byte(value>>i&1) << (b.length % 8)
		b.length++
	}
}

// model is a type as the test understands it.
type model struct {
	name, options, goType string
	// sample writes a random value, and returns it as Go and, if it can be tested, as an index into constants.
	sample     func(*bitString) (literal string, index int)
	constants  []string
	mayBeEmpty bool
}

type inventor struct {
	*rand.Rand
	types  int
	shared []model
	sparse bool // invent messages of a few small numbers that end in a condition
}

func pick[T any](in *inventor, from ...T) T { return from[in.IntN(len(from))] }

// upTo favours the ends of the range and every magnitude between.
func (in *inventor) upTo(most uint64) uint64 {
	return min(most, pick(in, 0, most, in.Uint64()>>in.IntN(64), in.Uint64()>>bits.LeadingZeros64(most)))
}

func (in *inventor) integer() model {
	size, signed := in.IntN(4), in.IntN(2) == 0
	width := 8 << size
	m := model{name: []string{"byte", "ushort", "uint", "ulong"}[size], goType: fmt.Sprint("uint", width)}
	least, span, show := uint64(0), uint64(math.MaxUint64)>>(64-width), func(u uint64) string { return fmt.Sprint(u) }
	if signed {
		m.name, m.goType = []string{"sbyte", "short", "int", "long"}[size], m.goType[1:]
		least, show = math.MaxUint64<<(width-1), func(u uint64) string { return fmt.Sprint(int64(u)) }
	}
	whole := span
	if in.IntN(3) > 0 {
		skip := in.upTo(span)
		least, span = least+skip, in.upTo(span-skip)
		m.options = ":" + show(least) + ".." + show(least+span)
	}
	m.mayBeEmpty, m.constants = span == 0, []string{show(least)}
	m.sample = func(b *bitString) (string, int) {
		offset := in.upTo(span)
		if span == whole {
			b.put(least+offset, width)
		} else {
			b.put(offset, bits.Len64(span))
		}
		return show(least + offset), int(min(offset, 1))
	}
	return m
}

func (in *inventor) varint() model {
	kind, group := in.IntN(4), 1+in.IntN(pick(in, 7, 31))
	name, goType := []string{"varuint", "varulong", "varint", "varlong"}[kind], []string{"uint32", "uint64", "int32", "int64"}[kind]
	return model{name: name, options: fmt.Sprint(":", group), goType: goType, sample: func(b *bitString) (string, int) {
		u := in.upTo(pick[uint64](in, 1<<13, math.MaxUint64>>(32-32*(kind%2))))
		for rest := u; ; {
			b.put(rest, group)
			rest >>= group
			if b.put(min(rest, 1), 1); rest == 0 {
				break
			}
		}
		switch {
		case kind < 2:
			return fmt.Sprint(u), 0
		case u%2 == 0:
			return fmt.Sprint(u / 2), 0
		}
		return fmt.Sprint("-", u/2+1), 0
	}}
}

func (in *inventor) float() model {
	m := pick(in, model{name: "float", goType: "float32"}, model{name: "double", goType: "float64"})
	least, steps, quantised := float64(in.IntN(200)-100), 1+in.Uint64N(5000), in.IntN(2) == 0
	if quantised {
		m.options = fmt.Sprintf(":%v..%v:0.125", least, least+float64(steps)/8)
	}
	m.sample = func(b *bitString) (string, int) {
		level := in.upTo(steps)
		x := least + float64(level)/8
		switch {
		case quantised:
			b.put(level, bits.Len64(steps))
		case m.name == "float":
			b.put(uint64(math.Float32bits(float32(x))), 32)
		default:
			b.put(math.Float64bits(x), 64)
		}
		return fmt.Sprint(x), 0
	}
	return m
}

// choice is a bool or an enum.
func (in *inventor) choice(name, goType, prefix string, values ...string) model {
	return model{name: name, goType: goType, constants: values, mayBeEmpty: len(values) == 1, sample: func(b *bitString) (string, int) {
		i := in.IntN(len(values))
		b.put(uint64(i), bits.Len(uint(len(values)-1)))
		return prefix + values[i], i
	}}
}

func (m model) ranged(options string) model {
	m.options = options
	return m
}

// listOf returns a message that repeats the item, which must be defined as "Item" and its name.
func (in *inventor) listOf(name string, item model) (string, model) {
	list := in.sequence("repeat", model{goType: "Item" + name, sample: func(b *bitString) (string, int) {
		literal, _ := item.sample(b)
		return "Item" + literal, 0
	}}, 12, in.IntN(4) == 0)
	return "repeat:Item" + name + ":Items" + list.options + "\n", model{sample: func(b *bitString) (string, int) {
		literal, _ := list.sample(b)
		return name + "{Items: " + literal + "}", 0
	}}
}

// sequence is a repeat, bytes or a string, whose literal is a list of its items.
func (in *inventor) sequence(name string, item model, most uint64, exact bool) model {
	m := model{name: name, options: fmt.Sprint(":<=", most, item.options), goType: "[]" + item.goType}
	if exact {
		m.options, m.goType = fmt.Sprint(":", most, item.options), fmt.Sprintf("[%d]%s", most, item.goType)
	}
	goType := m.goType
	m.sample = func(b *bitString) (string, int) {
		n := most
		if !exact {
			n = in.upTo(most)
			b.put(n, bits.Len64(most))
		}
		literal := goType + "{"
		for range n {
			value, _ := item.sample(b)
			literal += value + ","
		}
		if name == "string" {
			return "string(" + literal + "})", 0
		}
		return literal + "}", 0
	}
	if name == "string" {
		m.goType = name
	}
	return m
}

func (in *inventor) octet(limit uint64) model {
	return model{goType: "byte", sample: func(b *bitString) (string, int) {
		u := in.Uint64N(limit)
		b.put(u, 8)
		return fmt.Sprint(u), 0
	}}
}

// anyType adds to declared the text of any message or enum that it invents.
func (in *inventor) anyType(indent string, depth int, declared *string) model {
	in.types++
	name, indent := fmt.Sprint("T", in.types), indent+pick(in, " ", "\t", "     ")
	kind := in.IntN(13)
	if in.sparse {
		kind = pick(in, 0, 2, 6, 13)
	}
	switch {
	case kind == 13:
		return in.choice("byte", "uint8", "", "0", "1", "2", "3", "4").ranged(":0..4")
	case kind < 2:
		return in.choice("bool", "bool", "", "false", "true")
	case kind == 2:
		return in.varint()
	case kind == 3:
		return in.float()
	case kind == 4:
		return in.sequence("string", in.octet(128), 1+in.Uint64N(30), false)
	case kind == 5:
		return in.sequence("bytes", in.octet(256), 1+in.Uint64N(40), in.IntN(2) == 0)
	case kind == 6:
		values := []string{"A", "B", "C", "D", "E"}[:1+in.IntN(5)]
		if in.sparse && len(values) == 1 { // an item must take a bit
			values = append(values, "B")
		}
		*declared += indent + "enum:" + name + "\n" + indent + strings.Join(values, "\n"+indent) + "\n"
		return in.choice(name, name, name, values...)
	case kind == 7 && depth > 0:
		text, m := in.message(name, indent, depth-1)
		*declared += indent + "message:" + name + "\n" + text
		in.shared = append(in.shared, m)
		return m
	case kind == 8 && len(in.shared) > 0 && depth == 2:
		return pick(in, in.shared...)
	case kind == 9 || kind == 10:
		item := in.anyType(indent, depth, declared)
		if item.mayBeEmpty {
			return item
		}
		return in.sequence("repeat:"+item.name, item, 1+in.Uint64N(4), in.IntN(3) == 0)
	}
	return in.integer()
}

// draft is a message being invented.
type draft struct {
	indent, text, declared string
	depth                  int
	names                  []string
	mayBeEmpty             bool
}

type namedModel struct {
	field string
	model
}

// step writes part of a message, noting in chosen what later conditions may read, and returns its fields as Go.
type step func(b *bitString, chosen map[string]int) string

func (in *inventor) message(name, indent string, depth int) (string, model) {
	// Names that Go, or the generated code, already uses.
	names := strings.Fields("type func range go m w r n i word dst body fmt math bits nil len error int32 true " +
		"encode decode reset if else repeat message enum größe wireBool err")
	in.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	d := &draft{indent: indent, depth: depth, names: names, mayBeEmpty: true}
	write := in.block(d, indent, nil)
	return d.text + d.declared, model{name: name, goType: name, mayBeEmpty: d.mayBeEmpty, sample: func(b *bitString) (string, int) {
		return name + "{" + write(b, map[string]int{}) + "}", 0
	}}
}

func (in *inventor) block(d *draft, indent string, testable []namedModel) step {
	var steps []step
	count, top := 1+in.IntN(6), indent == d.indent
	if in.sparse {
		count = 2 + in.IntN(2)
	}
	for i := range count {
		if i > 0 && len(d.names) < 16 {
			break
		}
		branches := in.IntN(4) == 0
		if in.sparse {
			branches = i == count-1 && (top || branches)
		}
		if len(testable) > 0 && len(d.names) > 16 && len(indent) < len(d.indent)+6 && branches {
			steps = append(steps, in.branch(d, indent, testable))
			continue
		}
		f := namedModel{d.names[0], in.anyType(d.indent, d.depth, &d.declared)}
		d.names, d.mayBeEmpty = d.names[1:], d.mayBeEmpty && (f.mayBeEmpty || indent != d.indent)
		d.text += indent + f.name + ":" + f.field + f.options + "\n"
		if f.constants != nil {
			testable = append(testable, f)
		}
		steps = append(steps, func(b *bitString, chosen map[string]int) (literal string) {
			literal, chosen[f.field] = f.sample(b)
			return exported(f.field) + ": " + literal + ","
		})
	}
	return func(b *bitString, chosen map[string]int) (fields string) {
		for _, write := range steps {
			fields += write(b, chosen)
		}
		return fields
	}
}

func (in *inventor) branch(d *draft, indent string, testable []namedModel) step {
	f := pick(in, testable...)
	k, operator := in.IntN(len(f.constants)), pick(in, "==", "!=", "<", "<=", ">", ">=")
	test := f.field + operator + f.constants[k]
	if f.name == "bool" {
		test, operator = []string{"!", ""}[k]+f.field, "=="
	}
	d.text += indent + "if:" + test + "\n"
	then, otherwise := in.block(d, indent+"  ", testable), step(func(*bitString, map[string]int) string { return "" })
	if !in.sparse && in.IntN(2) == 0 {
		d.text += indent + "else\n"
		otherwise = in.block(d, indent+"\t\t", testable)
	}
	return func(b *bitString, chosen map[string]int) string {
		if i := chosen[f.field]; map[string]bool{"==": i == k, "!=": i != k, "<": i < k, "<=": i <= k, ">": i > k, ">=": i >= k}[operator] {
			return then(b, chosen)
		}
		return otherwise(b, chosen)
	}
}
