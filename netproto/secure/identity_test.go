package secure

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func goldenKeyFile(t testing.TB) string {
	text, err := os.ReadFile("testdata/identity-v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestGoldenKeyFileReadsAndWritesTheSame(t *testing.T) {
	golden := goldenKeyFile(t)
	for _, text := range []string{golden, "\ufeff" + strings.ReplaceAll(golden, "\n", "\r\n\r\n")} {
		if id, err := parseKeyFile(text); err != nil || formatKeyFile(id) != golden {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestFirstUseMakesOnePrivateKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "identity")
	var keys [4]PublicKey
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() {
			id, err := LoadIdentity(path)
			if err != nil {
				t.Error(err)
				return
			}
			keys[i] = id.Public()
		})
	}
	group.Wait()
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm() != 0o600 || keys != [4]PublicKey{keys[0], keys[0], keys[0], keys[0]} {
		t.Errorf("file %v, error %v, keys %x", info, err, keys)
	}
}

func TestBadKeyFileIsNamedAndKept(t *testing.T) {
	golden := goldenKeyFile(t)
	for want, text := range map[string]string{
		"not an identity": "",
		`version "2"`:     strings.Replace(golden, " 1\n", " 2\n", 1),
		"damaged: want":   golden[:40],
		"does not match":  strings.Replace(golden, "\n00", "\n01", 1),
	} {
		path := filepath.Join(t.TempDir(), "identity")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := LoadIdentity(path)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("got %v, want %q and the file untouched", err, want)
		}
	}
}

func TestSignatureHoldsForOnePurpose(t *testing.T) {
	id, message := NewIdentity(), []byte("digest")
	signature := id.Sign("a", message)
	if !id.Public().Verify("a", message, signature) || id.Public().Verify("b", message, signature) || NewIdentity().Public().Verify("a", message, signature) {
		t.Error("want the signature good for its key and purpose alone")
	}
}

func TestIdentityPrintsAsItsFingerprint(t *testing.T) {
	id := NewIdentity()
	for _, verb := range []string{"%v", "%#v", "%x"} {
		if got, err := ParseFingerprint(fmt.Sprintf(verb, id)); err != nil || got != id.Public().Fingerprint() {
			t.Errorf("%s: %v", verb, err)
		}
	}
}

func FuzzKeyFile(f *testing.F) {
	f.Add(goldenKeyFile(f))
	f.Fuzz(func(t *testing.T, text string) {
		if id, err := parseKeyFile(text); err == nil && !strings.Contains(strings.ToLower(text), id.Public().Fingerprint().String()) {
			t.Fatal("accepted a key without its fingerprint")
		}
	})
}
