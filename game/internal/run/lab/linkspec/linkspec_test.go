package linkspec

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"hypersomnia/netproto/link"
)

const ms = time.Millisecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSettingsAreLaidOverOneAnother(t *testing.T) {
	got := must(Parse("mtu=600, Wi-Fi, RTT = 100 ms,up=80ms,down_loss=5%,up_bandwidth=64,down_outage=on,")).Apply(link.Path{})
	want := link.Path{
		Up:   link.Conditions{Delay: 80 * ms, Jitter: 6 * ms, Loss: 0.01, Burst: 40 * ms, Bandwidth: 64_000},
		Down: link.Conditions{Delay: 50 * ms, Jitter: 6 * ms, Loss: 0.05, Burst: 40 * ms, Bandwidth: 20_000_000, Outage: true},
	}
	if got != want {
		t.Errorf("got %+v", got)
	}
	for _, p := range Presets {
		from := must(Parse(p.Name)).Apply(link.Path{})
		if words := Between(from, want); must(Parse(words)).Apply(from) != want {
			t.Errorf("%s does not lead there from %s", words, p.Name)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"ping=10ms": "is not rtt=D", "up_rtt=1ms": "is not rtt=D", "loss=5": "loss: \"5\" is not a share", "rtt=6s": "from 0s to 5s", "loss=0,5%": "nor a preset",
		"bandwidth=1M": "kbit/s", "mtu=12": "from 68", "dialup": "satellite", "outage=maybe": "neither on nor off", "up_trace=nowhere": "nowhere",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func TestSharesNeedAPercentSign(t *testing.T) {
	for text, want := range map[string]float64{"5%": 0.05, "0": 0, "100%": 1, "0.5 %": 0.005} {
		if got, err := ParseShare(text); err != nil || got != want {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"5", "0.05", "101%", "-1%", "NaN%", "%", ""} {
		if _, err := ParseShare(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

const (
	linuxPing = `PING example (192.0.2.1) 56(84) bytes of data.
64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=20.0 ms
64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 time=60,0 ms
64 bytes from 192.0.2.1: icmp_seq=4 ttl=57 time=99.0 ms (DUP!)
From 192.0.2.9 icmp_seq=5 Destination Host Unreachable
64 bytes from 192.0.2.1: icmp_seq=6 ttl=57 time=0.500 ms

--- example ping statistics ---
6 packets transmitted, 3 received, +1 duplicates, 50% packet loss, time 5000ms
rtt min/avg/max/mdev = 0.5/26.8/60.0/24.7 ms
`
	windowsPing = `
Ping wird ausgeführt für 192.0.2.1 mit 32 Bytes Daten:
Antwort von 192.0.2.1: Bytes=32 Zeit=20ms TTL=57
Zeitüberschreitung der Anforderung.
Zeitüberschreitung der Anforderung.
Antwort von 192.0.2.1: Bytes=32 Zeit=60ms TTL=57
Antwort von 192.0.2.9: Zielhost nicht erreichbar.
Antwort von 192.0.2.1: Bytes=32 Zeit<1ms TTL=57

Ping-Statistik für 192.0.2.1:
    Pakete: Gesendet = 6, Empfangen = 4, Verloren = 2 (33% Verlust),
Ca. Zeitangaben in Millisek.:
    Minimum = 0ms, Maximum = 60ms, Mittelwert = 26ms
`
)

func TestPingFromLinuxAndWindowsGivesTheSameTrace(t *testing.T) {
	spells := pingSpells([]time.Duration{20 * ms, unanswered, unanswered, 60 * ms, unanswered, ms / 2}, time.Second)
	if steady := spells[4].Loss; spells[1].Loss != 1 || spells[4].Delay != 30*ms || steady < 0.13 || steady > 0.14 {
		t.Errorf("spells %v", spells)
	}
	for _, text := range []string{linuxPing, windowsPing} {
		if got := must(parseTrace("ping", text)); !reflect.DeepEqual(got, must(link.NewDelayTrace(spells))) {
			t.Errorf("%s\ngave %v", text, got)
		}
	}
	fast := must(parseTrace("ping", "[10.0] icmp_seq=65535 time=2 ms\n[10.25] icmp_seq=0 time=4 ms"))
	if want := must(link.NewDelayTrace([]link.Spell{{Length: 250 * ms, Delay: ms}, {Length: 250 * ms, Delay: 2 * ms}})); !reflect.DeepEqual(fast, want) {
		t.Errorf("with times and a number that wraps: %v", fast)
	}
}

func TestAMahimahiTraceIsReadAsSaved(t *testing.T) {
	files := Files{Folder: t.TempDir()}
	if err := os.WriteFile(filepath.Join(files.Folder, "Up.txt"), []byte("\ufeffUplink 2016\r\n\r\n0\r\n 7 \r\n7\r\n20 # end"), 0o600); err != nil {
		t.Fatal(err)
	}
	change := must(files.Parse("up_trace=Up.txt"))
	path := must(Parse(change.String())).Apply(link.Path{})
	if !reflect.DeepEqual(path, link.Path{Up: link.Conditions{Trace: must(link.NewCapacityTrace([]time.Duration{0, 7 * ms, 7 * ms, 20 * ms}))}}) {
		t.Errorf("%v gave %v", change, path)
	}
	for text, want := range map[string]string{"1\n5\n3": "t:3: 3 is earlier", "1\n1,500": `t:2: "1,500" is not`, "1\nend": "t:2:", "0\n0": "neither", "": "neither", linuxPing + linuxPing: "t:12: a second run"} {
		if _, err := parseTrace("t", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func FuzzTrace(f *testing.F) {
	for _, seed := range []string{linuxPing, windowsPing, "1\n2\n2\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if trace, err := parseTrace("t", text); (trace == nil) == (err == nil) {
			t.Errorf("trace %v, error %v", trace, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("mobile,up=3ms,down_loss=5%")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "trace") {
			t.Skip("it would read a file")
		}
		if c, err := Parse(text); err == nil && must(Parse(c.String())).Apply(link.Path{}) != c.Apply(link.Path{}) {
			t.Errorf("%q is written as %q", text, c)
		}
	})
}
